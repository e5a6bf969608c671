"""What streaming promises, on a small world. tests/bench/streaming.py checks the same on large ones."""

import fcntl
import json
import os
import re
import signal
import subprocess

from harness import HAILFIELD, SMALL, GameTest, Window, read_pixels

# The tiles are quick to cook, but the room for props makes their slots as large as a real world's.
RECIPE = """[sectors]
count = 13
[tiles]
cells = 8
texture_size = 16
max_props = 8192
[stock]
encounter_spacing = 0
landmark_spacing = 0
"""
TOUR = ("--tour", "--speed", 200)
BACKGROUND = (0, 255, 0)


class StreamingTest(GameTest):
    def cook_world(self, encounters=""):
        (self.folder / "world.toml").write_text(RECIPE + encounters)
        self.command(HAILFIELD, "cook", "world.toml", "-o", "world")
        self.tiles = self.folder / "world" / "tiles"

    def fly(self, *flags):
        return self.play(*flags, world="world")

    def least_budget_mib(self):
        done = self.command(HAILFIELD, "--world", "world", "--no-render", "--ticks", 1, "--gpu-budget", 0, check=False)
        self.assertEqual(done.returncode, 2)
        return int(re.fullmatch(r"hailfield: --gpu-budget: .*least that would do is (\d+) MiB\n", done.stderr)[1])


class Promises(StreamingTest):
    def setUp(self):
        super().setUp()
        self.cook_world()

    def holes(self, *flags):
        """Frames with a hole, and pixels of one. A run in real time ends on whatever has arrived by then."""
        stats = self.fly(*TOUR, "--offscreen", *SMALL, "--background", "00FF00", "--screenshot", "a.png", "--skip", 119,
                         "--seconds", 0.5, *flags)
        gpu = stats["gpu"]
        self.assertEqual((gpu["errors"], gpu["allocations"]), (0, 0))
        self.assertTrue(0 < gpu["peak_bytes"] <= gpu["budget_bytes"])
        return stats["sectors"]["hole_frames"], read_pixels(self.folder / "a.png")[320 * 80:].count(BACKGROUND)

    def assert_no_hole(self, *flags):
        self.assertEqual(self.holes(*flags), (0, 0))
        # Undrawn, the tour crosses the whole world far faster than tiles can follow.
        stats = self.fly(*TOUR, "--no-render", "--ticks", 6000, *flags)
        self.assertEqual(stats["sectors"]["hole_frames"], 0)
        return stats

    def test_no_hole_at_speed_across_teleports_or_behind_a_slow_disk(self):
        self.assert_no_hole()
        self.assert_no_hole("--jump-every", 7)
        self.assert_no_hole("--jump-every", 7, "--disk-rate", 0.05, "--load-distance", 0)

    def test_the_least_budget_runs_with_no_hole_at_any_load_distance_and_one_less_is_refused(self):
        least_mib = self.least_budget_mib()
        stats = self.assert_no_hole("--gpu-budget", least_mib, "--load-distance", 32)
        self.assertTrue(stats["gpu"]["peak_bytes"] <= stats["gpu"]["budget_bytes"] == least_mib << 20)
        self.assertIn(stats["sectors"]["current"], stats["sectors"]["resident"])
        self.assertLess(len(stats["sectors"]["resident"]), 25)
        done = self.command(HAILFIELD, "--world", "world", "--offscreen", "--ticks", 1, "--gpu-budget", least_mib - 1,
                            check=False)
        self.assertIn(f"is {least_mib} MiB", done.stderr)

    def test_no_hole_with_one_tile_in_ten_damaged_and_the_root_too(self):
        damaged = [*sorted(self.tiles.iterdir())[::10], self.tiles / "Level4_0_0.tile"]
        for number, tile in enumerate(damaged):
            whole = tile.read_bytes()
            tile.unlink()
            if number % 4 == 1:
                tile.write_bytes(whole[:len(whole) // 2])
            elif number % 4 == 2:
                tile.write_bytes(whole[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:])
            elif number % 4 == 3:
                os.mkfifo(tile)
        stats = self.assert_no_hole("--load-distance", 13)
        self.assertEqual(stats["sectors"]["failed"], len(damaged))
        for tile in damaged:
            self.assertEqual(stats["log"].count(tile.name), 1, tile.name)

    def test_the_same_check_finds_holes_once_the_coarse_levels_are_gone(self):
        flags = ("--gpu-budget", self.least_budget_mib(), "--jump-every", 1, "--disk-rate", 0.001)
        self.assertEqual(self.holes(*flags), (0, 0))
        for tile in self.tiles.glob("Level*"):
            tile.unlink()
        frames, pixels = self.holes(*flags)
        self.assertGreater(frames, 0)
        self.assertGreater(pixels, 1000)

    def test_reads_that_hang_hold_up_neither_the_start_nor_other_tiles_nor_the_end(self):
        # While a file is leased, to open it blocks. The holder is told by a signal.
        self.addCleanup(signal.signal, signal.SIGIO, signal.signal(signal.SIGIO, signal.SIG_IGN))
        stuck = ["Level4_0_0", *(f"Sector_{x}_{y}" for x in (-1, 0, 1) for y in (-1, 0, 1))]
        for name in stuck:
            file = self.enterContext((self.tiles / f"{name}.tile").open("r+b"))
            try:
                fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            except OSError as error:
                self.skipTest(f"this file system has no leases: {error}")
        stats = self.fly("--no-render", "--ticks", 1)
        sectors = stats["sectors"]
        self.assertEqual((sectors["failed"], len(sectors["resident"]), sectors["hole_frames"]), (10, 16, 0))
        for name in stuck:
            self.assertEqual(stats["log"].count(f"{name}: its read is stuck"), 1, stats["log"])

    def test_a_tour_is_the_same_every_time_and_replays(self):
        flight = (*TOUR, "--jump-every", 250, "--no-render", "--ticks", 600)
        played = self.fly(*flight, "--record", "tour.replay")
        self.assertEqual(self.fly(*flight, "--load-distance", 0)["state_hash"], played["state_hash"])
        self.command(HAILFIELD, "replay", "tour.replay", "--no-render", "--stats", "again.json")
        self.assertEqual(json.loads((self.folder / "again.json").read_text())["player"], played["player"])


class Memory(StreamingTest):
    def peak_kib(self, ticks):
        process = subprocess.Popen([HAILFIELD, "--world", "world", "--no-render", "--tour", "--ticks", str(ticks)],
                                   cwd=self.folder, env=self.env, stderr=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        self.assertEqual(process.returncode, 0)
        return usage.ru_maxrss

    def test_an_hour_of_laps_takes_no_more_than_six_minutes_do(self):
        self.cook_world()
        self.assertLess(self.peak_kib(60 * 60 * 60), self.peak_kib(6 * 60 * 60) + 2048)


class Travel(StreamingTest):
    def test_the_map_takes_the_player_back_to_a_beaten_beacon(self):
        self.cook_world("[[encounter]]\nat = [0, -300]\nenemies = { warden = 1 }\n"
                        "[[encounter]]\nat = [1000, 1000]\nenemies = { widow = 1 }\n")
        self.fly("--difficulty", "easy", "--autopilot", "--no-render", "--skip", 20_000, "--ticks", 20_000)
        (save,) = (self.data / "saves").iterdir()  # From the first beacon.
        away = self.fly("--load", save, "--tour", "--jump-every", 1, "--no-render", "--ticks", 1, "--save", "away.save")
        self.assertNotEqual(away["sectors"]["current"], [0, -1])

        self.start_display()
        game = Window(self, "--world", "world", "--load", "away.save")
        game.xdotool("key", "m", "Up", "Return")  # The second is not beaten, so the map stays open.
        game.xdotool("key", "Up")
        game.press("Return", "Travelled to beacon 1")
        game.expect("player entered Sector_0_-1")
        game.expect("loaded Sector_0_-1")
        self.assertEqual(game.finish()["sectors"]["hole_frames"], 0)
