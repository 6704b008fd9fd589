"""Judge pictures against the prompts that they were made from, by a real detector.

    pip install torch transformers timm
    python examples/detect.py PICTURES prompts.csv -o out/detected

prompts.csv has the columns `file_name` and `caption`. The folder that -o names gets the
detections as detections.jsonl, and the report as report.html.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from PIL import Image, ImageOps


def write_detections(pictures: Path, model: str, path: Path) -> None:
    from transformers import pipeline

    detect = pipeline("object-detection", model=model)
    suffixes = (".jpg", ".jpeg", ".png", ".webp")
    with path.open("w", encoding="utf-8") as file:
        for picture in sorted(p for p in pictures.iterdir() if p.suffix.lower() in suffixes):
            image = ImageOps.exif_transpose(Image.open(picture)).convert("RGB")
            scene = {"file_name": picture.name, "width": image.width, "height": image.height}
            print(json.dumps(scene | {"objects": detect(image, threshold=0.3)}), file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pictures", type=Path, help="a folder of pictures")
    parser.add_argument("prompts", type=Path, help="a table of file_name and caption")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a new folder")
    parser.add_argument("--model", default="facebook/detr-resnet-50")
    options = parser.parse_args()
    detections, report = options.output / "detections.jsonl", options.output / "report.html"
    if detections.exists() or report.exists():
        parser.error(f"{options.output} holds an earlier run; choose another folder")
    options.output.mkdir(parents=True, exist_ok=True)
    write_detections(options.pictures, options.model, detections)
    scoring = [options.prompts, "--worlds", detections, "--images", options.pictures, "-o", report]
    sys.exit(subprocess.call([sys.executable, "-m", "pyshape", "score", *scoring]))


if __name__ == "__main__":
    main()
