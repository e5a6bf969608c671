"""The game as a stranger gets it: installed, as a Debian package, and as an archive."""

import json
import re
import shutil
import unittest
from pathlib import Path

from building import BUILD, SOURCE, install
from harness import HAILFIELD, SMALL, GameTest
from mounts import Mounts, can_mount


class AwayFromTheSource(GameTest):
    def isolate(self, prefix):
        """What starts a program as an ordinary user, with that folder read-only and the project and fonts gone."""
        if not can_mount():
            self.skipTest("this system allows no mount namespace")
        mounts = Mounts(self)
        for folder in (BUILD, SOURCE, "/usr/share/fonts", "/usr/local/share/fonts"):
            mounts.hide(folder)
        mounts.make_read_only(prefix)
        return mounts.launcher

    def check_that_it_cooks_plays_and_captures(self, prefix):
        game = (*self.isolate(prefix), prefix / "bin/hailfield")
        report = json.loads(self.command(*game, "doctor", "--json").stdout)
        self.assertEqual(report["game_data"]["problems"], [])

        (self.folder / "tiny.toml").write_text("[tiles]\ncells = 8\ntexture_size = 16\nmax_props = 16\n")
        self.command(*game, "cook", "tiny.toml", "--size", 1, "-o", "world")
        play = ("--world", "world", "--offscreen", *SMALL, "--ticks", 1)  # A second frame would show a frame rate.
        capture = ("--capture-frame", 1, "--capture-to", "frame.rdc") if report["renderdoc"]["ok"] else ()
        self.command(*game, *play, "--screenshot", "installed.png", *capture)
        if capture:
            self.assertEqual((self.folder / "frame.rdc").read_bytes()[:4], b"RDOC")

        # The same picture means the same models, shaders and typeface.
        self.command(HAILFIELD, *play, "--screenshot", "built.png")
        self.assertTrue((self.folder / "installed.png").read_bytes() == (self.folder / "built.png").read_bytes())


class Installed(AwayFromTheSource):
    def test_it_plays_from_wherever_it_is_moved(self):
        self.check_that_it_cooks_plays_and_captures(install(self, "game"))

    def test_a_link_finds_the_data_and_a_lone_program_says_what_it_lacks(self):
        prefix = install(self, "game")
        (self.folder / "link").symlink_to(prefix / "bin/hailfield")
        report = json.loads(self.command(self.folder / "link", "doctor", "--json").stdout)
        self.assertEqual(report["game_data"]["folder"], "~/moved/share/hailfield")

        shutil.rmtree(prefix / "share")
        done = self.command(*self.isolate(prefix), self.folder / "link", "--no-render", "--ticks", 1, check=False)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"\Ahailfield: .*/moved/share/hailfield: the game's assets .*\n\Z")

    def test_the_man_page_has_every_command_and_no_false_flag(self):
        page = (SOURCE / "packaging/hailfield.6").read_text().replace("\\-", "-")
        usage = self.command(HAILFIELD, "--help").stdout
        commands = re.findall(r"^  (\w+)", usage.partition("Commands")[2], re.MULTILINE)
        self.assertCountEqual(re.findall(r"^\.TP\n\.BI? ([a-z]+)", page, re.MULTILINE), commands)
        usage += self.command(HAILFIELD, "host", "--help").stdout
        self.assertEqual(set(re.findall("--[a-z-]+", page)) - set(re.findall("--[a-z-]+", usage)), set())


class Packages(AwayFromTheSource):
    @classmethod
    def setUpClass(cls):
        if not all(map(shutil.which, ("dpkg-shlibdeps", "file", "patchelf", "desktop-file-validate"))):
            raise unittest.SkipTest("the tools that make packages are not installed")

    def pack(self, generator, pattern):
        self.command("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", "packed")
        (package,) = (self.folder / "packed").glob(pattern)
        return package

    def test_the_debian_package(self):
        package = self.pack("DEB", "hailfield_*.deb")
        depends = re.split(r"[ ,\n]+", self.command("dpkg-deb", "--field", package, "Depends").stdout)
        self.assertLessEqual({"libc6", "libegl1", "libgl1-mesa-dri", "libxi6"}, set(depends))
        self.command("dpkg-deb", "--extract", package, "root")
        prefix = self.folder / "root/usr"
        self.assertEqual(sorted(folder.name for folder in prefix.iterdir()), ["bin", "share"])
        self.command("desktop-file-validate", prefix / "share/applications/hailfield.desktop")
        for file in ("icons/hicolor/scalable/apps/hailfield.svg", "man/man6/hailfield.6.gz", "doc/hailfield/copyright"):
            self.assertTrue((prefix / "share" / file).is_file(), file)
        self.check_that_it_cooks_plays_and_captures(prefix)

    def test_the_archive(self):
        self.command("tar", "--extract", "--file", self.pack("TGZ", "hailfield-*.tar.gz"))
        (prefix,) = self.folder.glob("hailfield-*")
        own = prefix / "lib/hailfield"
        loaded = re.findall(r"(\S+) => (.*) \(0x", self.command("ldd", prefix / "bin/hailfield").stdout)
        from_the_system = {name for name, file in loaded if Path(file).resolve().parent != own}
        spares = {file.name for file in (own / "spare").iterdir()}
        self.assertLessEqual(spares, from_the_system)
        self.assertEqual({name.partition(".")[0] for name in from_the_system - spares} - {"libdl", "libpthread"},
                         {"libc", "libm", "libgcc_s", "libstdc++"})
        (terms,) = prefix.glob("share/doc/hailfield/licences/libopenal*.txt")
        self.assertIn("LGPL", terms.read_text())
        self.check_that_it_cooks_plays_and_captures(prefix)
