"""Checks JSON and lays it out: `python -m json.tool`."""

import argparse
import json
import sys


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Check JSON and lay it out.")
    parser.add_argument("infile", nargs="?", default="-", help="the file to read; by default, standard input")
    parser.add_argument("outfile", nargs="?", help="the file to write; by default, standard output")
    parser.add_argument("--sort-keys", action="store_true", help="put the keys of objects in order")
    parser.add_argument("--no-ensure-ascii", action="store_true", help="leave other characters than ASCII unescaped")
    parser.add_argument("--json-lines", action="store_true", help="read one document from each line")
    layout = parser.add_mutually_exclusive_group()
    layout.add_argument("--indent", type=int, default=4, help="the spaces for each level")
    layout.add_argument("--tab", action="store_const", dest="indent", const="\t", help="indent with tabs")
    layout.add_argument("--no-indent", action="store_const", dest="indent", const=None, help="write one line")
    layout.add_argument("--compact", action="store_true", help="write one line, with no spaces")
    return parser.parse_args()


def main() -> None:
    asked = _arguments()
    options = {"indent": None, "separators": (",", ":")} if asked.compact else {"indent": asked.indent}
    options |= {"sort_keys": asked.sort_keys, "ensure_ascii": not asked.no_ensure_ascii}
    try:
        with sys.stdin if asked.infile == "-" else open(asked.infile, encoding="utf-8") as source:
            documents = source.readlines() if asked.json_lines else [source.read()]
        text = "".join([json.dumps(json.loads(document), **options) + "\n" for document in documents])
    except ValueError as error:
        sys.exit(str(error))
    if asked.outfile is None:
        sys.stdout.write(text)
    else:
        with open(asked.outfile, "w", encoding="utf-8") as target:
            target.write(text)


if __name__ == "__main__":
    main()
