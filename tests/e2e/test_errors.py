"""Bad flags, files and machines: one line that names the cause, and the right exit status."""

from harness import HAILFIELD, SMALL, GameTest, read_pixels

QUICK = ("--no-render", "--ticks", 1)


class BadInput(GameTest):
    def refused(self, status, pattern, *words, env=None):
        done = self.command(HAILFIELD, *words, env=env, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertRegex(done.stderr, rf"\Ahailfield: [^\n]*{pattern}[^\n]*\n\Z")

    def test_bad_usage(self):
        self.refused(2, "--bulets: is not a flag", "--bulets", 5)
        self.refused(2, "--quality: 'a b' is not one of", "--quality", "a\nb")
        self.refused(2, "--at: lies outside the world", "--world", self.cook("", "--size", 3), "--at", "0,301", *QUICK)

    def test_no_such_world_or_folder(self):
        self.refused(1, "nowhere: no such world", "--world", "nowhere", *QUICK)
        self.refused(1, "is not a cooked world", "--world", self.folder, *QUICK)
        self.refused(1, "there is no folder gone", "--stats", "gone/stats.json", *QUICK)

    def test_bad_recipes(self):
        (self.folder / "bad.toml").write_text("seed = 1\nsea_levle = 3\n")
        self.refused(1, "bad.toml:2.*sea_levle", "cook", "bad.toml", "-o", "out")
        self.refused(1, "gone.toml: cannot be read", "cook", "gone.toml", "-o", "out")
        self.assertFalse((self.folder / "out").exists())

    def test_no_display_is_said_before_a_long_cook(self):
        self.refused(1, "display", "--ticks", 1, env={"XDG_CACHE_HOME": str(self.folder / "cache")})

    def test_an_old_opengl(self):
        world = self.cook("", "--size", 1)
        self.start_display()
        for flags in ((), ("--offscreen",)):
            self.refused(1, r"4\.5.*3\.3", "--world", world, "--ticks", 1, *flags,
                         env={"MESA_GL_VERSION_OVERRIDE": "3.3"})

    def test_a_damaged_index_stops_the_start(self):
        for name in ("world.index", "hover.field", "models.pack"):
            file = self.cook("", "--size", 3) / name
            whole = file.read_bytes()
            file.write_bytes(whole[:-1])
            done = self.command(HAILFIELD, "--world", "world", *QUICK, check=False)
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stderr, f"hailfield: world/{name}: is damaged.*cook the world again\n$")
            file.write_bytes(whole)

    def test_a_world_with_no_tile_at_all_stops_the_start(self):
        for tile in (self.cook("", "--size", 3) / "tiles").iterdir():
            tile.write_bytes(tile.read_bytes()[:-1])
        self.refused(1, "Level2_0_0.tile: is damaged.*cook the world again", "--world", "world", *QUICK)

    def test_damaged_sectors_are_named_once_and_drawn_coarse(self):
        tiles = self.cook("", "--size", 3) / "tiles"
        (tiles / "Sector_0_0.tile").write_bytes((tiles / "Sector_0_0.tile").read_bytes()[:40])
        (tiles / "Sector_0_-1.tile").unlink()
        (tiles / "Sector_1_0.tile").write_bytes((tiles / "Sector_1_1.tile").read_bytes())
        stats = self.play("--offscreen", *SMALL, "--ticks", 3, "--background", "00FF00", "--screenshot", "a.png",
                          world="world")
        for message in ("Sector_0_0.tile: is damaged", "Sector_0_-1.tile: cannot be read", "Sector_1_0.tile: holds"):
            self.assertEqual(stats["log"].count(message), 1, stats["log"])
        sectors = stats["sectors"]
        self.assertEqual((sectors["failed"], len(sectors["resident"]), sectors["hole_frames"]), (3, 6, 0))
        self.assertNotIn((0, 255, 0), read_pixels(self.folder / "a.png")[320 * 50:])
