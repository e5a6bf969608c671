"""What `hailfield model` reports."""

import json
import shutil
from pathlib import Path

from harness import HAILFIELD, GameTest

TEXTURE = Path(__file__).parent / "../cook/fixtures/colours_16_bit.png"


class Report(GameTest):
    def setUp(self):
        super().setUp()
        shutil.copy(TEXTURE, self.folder / "skin.png")
        (self.folder / "a.mtl").write_bytes(b"newmtl a\nmap_Kd skin.png\nnewmtl b\nmap_Kd caf\xe9.png\n")
        (self.folder / "a.obj").write_text("mtllib a.mtl\nv -1 0 0\nv 0.1 0 0\nv 0 2 3\nvt 0 0\n"
                                           "usemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1/1 3/1 2/1\n")

    def test_as_json(self):
        report = json.loads(self.command(HAILFIELD, "model", "a.obj", "--json").stdout)
        self.assertEqual(report, {
            "version": 1, "triangles": 2, "min": [-1, 0, 0], "max": [0.1, 2, 3],
            "textures": [
                {"name": "skin.png", "found": True, "width": 2, "height": 2, "mean_rgba": [128, 128, 128, 255]},
                {"name": "caf\ufffd.png", "found": False, "width": 0, "height": 0, "mean_rgba": [0, 0, 0, 0]}],
            "warnings": ["a.obj: the texture caf\ufffd.png is missing; put it beside the model"]})

    def test_as_text(self):
        (self.folder / "a.mtl").write_text("newmtl a\nmap_Kd skin.png\n")
        text = self.command(HAILFIELD, "model", "a.obj").stdout
        for fact in ("1.100 m wide, 2.000 m high, 3.000 m deep", "skin.png: 2x2 pixels", "the material b is in none"):
            self.assertIn(fact, text)

    def test_a_broken_file_is_one_line_and_no_report(self):
        (self.folder / "cut.stl").write_text("solid\nfacet normal 0 0 1\n")
        done = self.command(HAILFIELD, "model", "cut.stl", "--json", check=False)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertRegex(done.stderr, r"\Ahailfield: cut.stl: is cut short[^\n]*\n\Z")
