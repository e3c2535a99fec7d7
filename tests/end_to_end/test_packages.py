"""The .deb and the .tar.gz. They are slow to make, so only tests/new_machine/packages runs this."""

import re
import shutil
import subprocess
import unittest

from test_installed import BUILD, TOP, AwayFromTheCheckout


def setUpModule():
    unittest.addModuleCleanup(shutil.rmtree, TOP)
    pack = ("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", TOP)
    subprocess.run(pack, check=True, stdout=subprocess.DEVNULL)


class Packages(AwayFromTheCheckout):
    def test_the_tar_file(self):
        (archive,) = TOP.glob("*.tar.gz")
        self.run_program("tar", "xf", archive)
        self.assert_does_the_main_job(self.folder / archive.name.removesuffix(".tar.gz"))

    def test_the_deb_file(self):
        (package,) = TOP.glob("*.deb")
        self.run_program("dpkg-deb", "--extract", package, "root")
        self.assert_does_the_main_job(self.folder / "root/usr")

    def test_the_deb_file_depends_on_the_owner_of_each_library_that_it_loads(self):
        (package,) = TOP.glob("*.deb")
        depends = self.run_program("dpkg-deb", "--field", package, "Depends").stdout
        self.run_program("dpkg-deb", "--extract", package, "root")
        binaries = [*self.folder.glob("root/usr/bin/*"), *self.folder.rglob("*.so")]
        headers = self.run_program("objdump", "--private-headers", *binaries).stdout
        owners = {
            self.run_program("dpkg", "--search", f"*-linux-gnu/{name}").stdout.split(":")[0]
            for name in set(re.findall(r"NEEDED +(\S+)", headers))
        }
        self.assertIn("libc6", owners)
        self.assertLessEqual(owners, {part.split()[0] for part in depends.split(",")})
