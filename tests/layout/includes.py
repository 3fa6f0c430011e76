"""The includes of src/ go one way: no ring of files, and no folder that uses a later one."""

import pathlib
import re
import tempfile
import unittest

SOURCE = pathlib.Path(__file__).resolve().parents[2] / "src"
ENDINGS = (".c", ".h", ".cpp", ".cu", ".cuh")

# A folder may include only itself and those before it.
ORDER = """
    include base results
    sheet roles record import diff plot template report diff_report site
    expr spec starter device memory bench profile inputs compile workload
    checks schedule worker measures tune revision run compare bisect journal cluster
    cli api
    """.split()


def read_includes(source):
    """Maps each module to those that it includes. x.c and x.h are the one module x."""
    includes = {}
    for path in source.rglob("*"):
        if path.suffix not in ENDINGS:
            continue
        module = path.relative_to(source).with_suffix("").as_posix()
        used = includes.setdefault(module, set())
        text = path.read_text(encoding="utf-8")
        for name in re.findall(r'(?m)^\s*#\s*include\s*["<](.+?)[">]', text):
            places = [folder / name for folder in (path.parent, source, source / "include")]
            found = [place.resolve() for place in places if place.is_file()]
            if found:
                used.add(found[0].relative_to(source).with_suffix("").as_posix())
        used.discard(module)
    return includes


def reached_from(module, includes):
    reached, waiting = set(), [module]
    while waiting:
        new = includes.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached


def rings(includes):
    """The groups of modules in which each leads to every other."""
    reached = {module: reached_from(module, includes) for module in includes}
    groups = {tuple(sorted(other for other in others if module in reached.get(other, ())))
              for module, others in reached.items() if module in others}
    return sorted(map(list, groups))


def folder_of(module):
    return module.partition("/")[0]


def uses_of_later_folders(includes, order):
    return sorted(f"{module} includes {other}" for module, others in includes.items()
                  for other in others
                  if order.index(folder_of(other)) > order.index(folder_of(module)))


class Source(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.includes = read_includes(SOURCE)

    def test_every_folder_has_a_place_in_the_order(self):
        self.assertCountEqual({folder_of(module) for module in self.includes}, ORDER)

    def test_no_ring(self):
        self.assertEqual(rings(self.includes), [])

    def test_no_folder_uses_a_later_one(self):
        self.assertEqual(uses_of_later_folders(self.includes, ORDER), [])


class PlantedFaults(unittest.TestCase):
    def includes_of(self, files):
        with tempfile.TemporaryDirectory() as scratch:
            source = pathlib.Path(scratch).resolve()
            for name, text in files.items():
                (source / name).parent.mkdir(exist_ok=True)
                (source / name).write_text(text, encoding="utf-8")
            return read_includes(source)

    def test_a_ring_is_found_through_c_files_however_it_is_spelled(self):
        includes = self.includes_of({
            "a/x.h": "", "a/x.c": '#include "a/x.h"\n#include "a/y.h"',
            "a/y.h": '#include <stdio.h>\n#  include "z.h"',
            "a/z.h": "", "a/z.c": "#include <a/x.h>",
            "a/outside.c": '#include "a/x.h"'})
        self.assertEqual(rings(includes), [["a/x", "a/y", "a/z"]])

    def test_a_later_folder_is_found_without_a_ring(self):
        includes = self.includes_of({"a/x.h": "", "a/y.c": '#include "../b/z.h"',
                                     "b/z.h": '#include "a/x.h"'})
        self.assertEqual(rings(includes), [])
        self.assertEqual(uses_of_later_folders(includes, ["a", "b"]), ["a/y includes b/z"])


if __name__ == "__main__":
    unittest.main()
