// A name, a player, and its ratings on 10x10 and 8x8, which tests/benchmarks/ladder.py writes.
// clang-format off
{"random", "random,nodes=1", {-472, -177}},
{"greedy 1", "greedy,nodes=1", {-364, -76}},
{"random 70", "random,option.Care=70,nodes=1", {-201, 71}},
{"level 1", "otrera,option.Level=1,nodes=200000", {-127, 75}},
{"greedy 2", "greedy,nodes=2", {40, 248}},
{"level 2", "otrera,option.Level=2,nodes=200000", {155, 291}},
{"greedy 4", "greedy,nodes=4", {334, 455}},
{"level 3", "otrera,option.Level=3,nodes=200000", {475, 523}},
{"greedy 8", "greedy,nodes=8", {525, 639}},
{"greedy 16", "greedy,nodes=16", {675, 763}},
{"level 4", "otrera,option.Level=4,nodes=200000", {790, 816}},
{"greedy 64", "greedy,nodes=64", {899, 917}},
{"greedy", "greedy,nodes=1000000", {1000, 1000}},
{"level 5", "otrera,option.Level=5,nodes=200000", {1084, 1135}},
{"mcts 200", "mcts,nodes=200", {1197, 1244}},
{"mcts 400", "mcts,nodes=400", {1327, 1347}},
{"otrera 1", "otrera,option.Level=9,nodes=1", {1394, 1473}},
{"otrera 40", "otrera,option.Level=9,nodes=40", {1607, 1664}},
{"otrera 60", "otrera,option.Level=9,nodes=60", {1764, 1792}},
{"otrera 80", "otrera,option.Level=9,nodes=80", {1886, 1863}},
{"otrera 100", "otrera,option.Level=9,nodes=100", {1966, 1906}},
{"level 6", "otrera,option.Level=6,nodes=200000", {2120, 2050}},
{"otrera 220", "otrera,option.Level=9,nodes=220", {2194, 2152}},
{"otrera 330", "otrera,option.Level=9,nodes=330", {2324, 2234}},
{"otrera 500", "otrera,option.Level=9,nodes=500", {2434, 2329}},
{"level 7", "otrera,option.Level=7,nodes=200000", {2573, 2389}},
{"otrera 1200", "otrera,option.Level=9,nodes=1200", {2678, 2522}},
{"otrera 1900", "otrera,option.Level=9,nodes=1900", {2790, 2585}},
{"otrera 3000", "otrera,option.Level=9,nodes=3000", {2899, 2691}},
{"level 8", "otrera,option.Level=8,nodes=200000", {2983, 2730}},
{"otrera 7500", "otrera,option.Level=9,nodes=7500", {3135, 2869}},  // It is slow.
{"otrera 12000", "otrera,option.Level=9,nodes=12000", {3250, 2936}},  // It is slow.
{"otrera 19000", "otrera,option.Level=9,nodes=19000", {3339, 2999}},  // It is slow.
{"otrera 30000", "otrera,option.Level=9,nodes=30000", {3433, 3088}},  // It is slow.
{"level 9", "otrera,option.Level=9,nodes=200000", {3559, 3154}},  // It is slow.
{"otrera 50000", "otrera,nodes=50000", {3679, 3207}},  // It is slow.
