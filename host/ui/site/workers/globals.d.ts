// host/packaging/site puts these in front of offline.js.
declare const VERSION: string;
declare const DIGESTS: Record<string, string>;
