"""Writes the sample models. Usage: python3 samples/generator [OUTPUT_DIR]"""

import argparse
from pathlib import Path

from glb import encode_glb
from planting import plant_forest
from tree import build_tree, flat_crown, poplar_crown
from well import build_well


def main() -> None:
    parser = argparse.ArgumentParser(prog="samples/generator", description="Write tree.glb and well.glb.")
    parser.add_argument(
        "output_dir",
        nargs="?",
        type=Path,
        default=Path(__file__).resolve().parent.parent,
        help="where to write the models (default: the samples folder)",
    )
    parser.add_argument("--species", action="store_true", help="also write poplar.glb and acacia.glb")
    parser.add_argument("--forest", type=int, metavar="SIDE", help="also plant so many along each side, in CSV files")
    arguments = parser.parse_args()
    if arguments.forest is not None and not 2 <= arguments.forest <= 4000:
        parser.error("SIDE must be from 2 to 4000")
    output_dir: Path = arguments.output_dir
    output_dir.mkdir(parents=True, exist_ok=True)
    models = {"tree.glb": build_tree(), "well.glb": build_well()}
    if arguments.species:
        models |= {"poplar.glb": build_tree(poplar_crown), "acacia.glb": build_tree(flat_crown)}
    for file_name, root in models.items():
        path = output_dir / file_name
        print(f"{path}: {path.write_bytes(encode_glb(root))} bytes")
    if arguments.forest:
        plant_forest(arguments.forest, output_dir)


if __name__ == "__main__":
    main()
