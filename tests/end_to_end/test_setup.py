"""What the first ./run installs, with stand-ins for apt that offer one release's versions."""

import shutil

from support import ROOT, HostTest

DEBIAN_12 = {
    "g++": "4:12.2.0-3",
    "cmake": "3.25.1-1",
    "libboost-dev": "1.74.0.3",
    "libfmt-dev": "9.1.0+ds1-2",
    "libcli11-dev": "2.1.2+ds-1",
    "libtomlplusplus-dev": "3.3.0+ds-1",
    "libhwy-dev": "1.0.3-3+deb12u1",
    "libeigen3-dev": "3.4.0-4",
}
DEBIAN_11 = {
    "g++": "4:10.2.1-1",
    "cmake": "3.18.4-2+deb11u1",
    "libboost-dev": "1.74.0.3",
    "libfmt-dev": "7.1.3+ds1-5",
}


class FirstRun(HostTest):
    def stand_in(self, name, script=""):
        self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def first_run(self, offers, installed=""):
        """Returns what ./run said, and whether it went on to install."""
        for name in ("run", "host/setup.sh"):
            self.write(name, (ROOT / name).read_bytes()).chmod(0o755)
        for package, version in offers.items():
            self.write(f"offers/{package}", f"{package}:\n  Candidate: {version}\n")
        self.stand_in("sudo", 'exec "$@"')
        self.stand_in("dpkg-query", f'[ "$4" = "{installed}" ] && printf installed')
        # A new system's apt knows no package until its lists are updated.
        self.stand_in("apt-cache", '[ ! -e update ] || [ ! -e "offers/$2" ] || cat "offers/$2"')
        # The install fails, so that no build follows.
        self.stand_in("apt-get", ': >"$1"; [ "$1" = update ]')
        for tool in ("bash", "cat", "dirname", "dpkg", "env", "flock", "mkdir", "readlink", "sed"):
            (self.folder / "bin" / tool).symlink_to(shutil.which(tool))
        self.environment["PATH"] = str(self.folder / "bin")
        said = self.run_program("./run", status=1).stderr
        return said, (self.folder / "install").exists()

    def assert_installs(self, offers):
        said, installs = self.first_run(offers)
        self.assertTrue(installs, said)
        self.assertNotIn("error", said)

    def test_debian_12_is_recent_enough(self):
        self.assert_installs(DEBIAN_12)

    def test_versions_are_compared_as_numbers(self):
        self.assert_installs(DEBIAN_12 | {"libfmt-dev": "10.1.1+ds1-4"})

    def test_a_program_from_elsewhere_takes_the_place_of_an_old_package(self):
        self.stand_in("cmake")
        self.assert_installs(DEBIAN_12 | {"cmake": DEBIAN_11["cmake"]})

    def test_debian_11_is_told_why_not_and_the_way_out(self):
        said, installs = self.first_run(DEBIAN_11)
        self.assertFalse(installs)
        self.assert_says(
            said,
            "g++: 12 or later is needed, and apt offers 10.2.1\n",
            "libhwy-dev: 1.0 or later is needed, and apt offers none\n",
            '"On an older system"',
        )
        self.assertNotIn("libboost-dev:", said)
        self.assertIn("# On an older system\n", (ROOT / "docs/install.md").read_text())

    def test_the_fmt_of_ubuntu_22_04_is_refused_even_if_it_is_installed(self):
        said, installs = self.first_run(DEBIAN_12 | {"libfmt-dev": "8.1.1+ds1-2"}, "libfmt-dev")
        self.assertFalse(installs)
        self.assertIn("libfmt-dev: 9 or later is needed, and apt offers 8.1.1\n", said)
