"""Train a small model with TRL's GRPO on one of pyshape's rewards. It runs on a CPU.

pip install torch trl
python examples/train_grpo.py existential --steps 30 -o out/grpo
"""

import argparse
from pathlib import Path

from datasets import load_dataset
from trl import GRPOConfig, GRPOTrainer

import pyshape

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("config", help="a preset or a TOML file")
parser.add_argument("-o", "--output", type=Path, required=True)
parser.add_argument("--model", default="HuggingFaceTB/SmolVLM-256M-Instruct")
parser.add_argument("--steps", type=int, default=30)
parser.add_argument("--max-tokens", type=int, default=8, help="raise it for describe or draw")
options = parser.parse_args()

folder = options.output / "dataset"
pyshape.Dataset(options.config, 256, chat=True, style="clear").write(folder, format="parquet")
settings = GRPOConfig(
    output_dir=str(options.output),
    max_steps=options.steps,
    per_device_train_batch_size=4,
    num_generations=4,
    max_completion_length=options.max_tokens,
    learning_rate=1e-5,
    logging_steps=5,
    use_cpu=True,
    bf16=False,
    gradient_checkpointing=False,
    save_strategy="no",
    report_to="none",
)
trainer = GRPOTrainer(
    model=options.model,
    reward_funcs=pyshape.chat_reward,
    args=settings,
    train_dataset=load_dataset(str(folder), split="train"),
)
if images := getattr(trainer.processing_class, "image_processor", None):
    # One small tile, where SmolVLM would take 17 large ones: a CPU then needs seconds for a step.
    images.do_image_splitting = False
    images.size, images.max_image_size = {"longest_edge": 128}, {"longest_edge": 128}
    trainer.processing_class.image_seq_len = 4
    for name, weights in trainer.model.named_parameters():
        weights.requires_grad_("vision" not in name)
trainer.train()
trainer.save_model()
