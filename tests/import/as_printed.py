"""Results as tools print them: nvbench's Markdown, pytest's ids, and tables set out with spaces."""

import json
import unittest

from program import ROOT, ProgramTest

NVBENCH = (ROOT / "tests/import/fixtures/nvbench.md").read_text()


class Printed(ProgramTest):
    def plot(self, text, *words, status=0):
        self.write("results", text)
        return self.program("plot", "results", "-o", "out", "--images", "svg", *words,
                            status=status).stderr

    def chart(self, name):
        return json.loads((self.folder / "out" / f"{name}.json").read_text())


class Nvbench(Printed):
    def seconds(self, name):
        return [round(point["seconds"], 9) for point in self.chart(name)["points"]
                if point["status"] == "ok"]

    def test_each_benchmark_is_a_chart_of_its_gpu_time(self):
        self.assertIn("'sort' has no results", self.plot(NVBENCH))
        self.assertEqual(sorted(path.stem for path in (self.folder / "out").glob("*.json")),
                         ["copy", "scan"])
        copy = self.chart("copy")
        self.assertEqual(copy["x_names"], ["T", "Array Size"])
        self.assertEqual(self.chart("scan")["x_names"], ["Block", "Passes"])
        self.assertEqual(self.seconds("copy"), [20e-6, 1.5e-3])
        first, _, skipped = copy["points"]
        self.assertAlmostEqual(first["y_max"] / first["y"], 1.1)
        self.assertAlmostEqual(first["bytes"], 4096)
        self.assertEqual((skipped["status"], skipped["message"]), ("skipped", "Out of memory."))
        self.assertIn("I32,2048,", (self.folder / "out/copy.csv").read_text())

    def test_the_tables_are_read_without_the_log(self):
        self.plot(NVBENCH[NVBENCH.index("## copy"):].replace("\n", "\r\n"), "--value", "Batch GPU")
        self.assertEqual(self.chart("copy")["x_names"], ["T", "Array Size"])
        self.assertEqual(self.seconds("copy"), [10e-6, 1.4e-3])

    def test_two_cards_are_two_lines(self):
        table = NVBENCH[NVBENCH.index("## scan"):NVBENCH.index("## sort")]
        self.plot(table + table.replace("## scan", "").replace("[0] Card A", "[1] Card B")
                  .replace("50.000 us", "25.000 us"))
        self.assertIn("Card B is 2.00× as fast as Card A", self.last.stdout)

    def test_a_damaged_row_is_refused_with_its_line(self):
        self.assertIn("results:30: the row has 7 cells",
                      self.plot(NVBENCH[:NVBENCH.index("1.500 ms") + 3], status=2))
        self.assertIn("results:30: '1.500' is not a time",
                      self.plot(NVBENCH.replace("1.500 ms", "1.500"), status=2))


class Pytest(Printed):
    def test_an_object_is_named_by_its_part_of_the_id(self):
        tests = [{"fullname": f"t.py::test_hash[{name}-{spelt}-{width}w]",
                  "params": {"make": "UNSERIALIZABLE[<function>]", "size": size, "width": width},
                  "stats": {"median": seconds}}
                 for name, seconds in (("sha256", 2), ("read-all", 1))
                 for spelt, size in (("256B", 256), ("3K", 3000), ("64Ki", 65536))
                 for width in (3, 16)]
        self.plot(json.dumps({"machine_info": {}, "benchmarks": tests}))
        self.assertIn("Result: read-all is 2.00× as fast as sha256.", self.last.stdout)


class Spaces(Printed):
    def test_a_table_with_spaces_is_named(self):
        text = "softmax:\n       N  Torch (jit)\n0  256.0   546.133347\n1  384.0   614.400016\n"
        self.assertRegex(self.plot(text, status=2), "spaces between its columns.*save_path")

    def test_so_are_rows_of_nccl_tests(self):
        row = "  1024  256  float  sum  -1  10.5  0.10  0.15  0  10.4  0.10  0.15  0\n"
        self.assertIn("nccl-tests without their header",
                      self.plot(f"### Ring\n{row}# Avg bus bandwidth : 0.15\n", status=2))

    def test_a_csv_keeps_its_own_message(self):
        self.assertIn("has 3 cells", self.plot("runs  3\nn,ms\n1,2.5\n2,3.5\n3,4,5\n", status=2))


if __name__ == "__main__":
    unittest.main()
