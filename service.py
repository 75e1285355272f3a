"""The entry point of `bentoml serve` and `bentoml build`."""

from pathlib import Path

from bentoml.images import Image

from checkworthy.serving.service import service

# Runs in the image before uv installs anything. On Linux the usual build of torch brings gigabytes of CUDA, so it is
# only taken where PyTorch's own index is out of reach, or with `any`, which takes the build that the package index has.
CHOOSE_TORCH = (
    'if [ "$TORCH_BUILD" != any ] && { [ "$TORCH_BUILD" != cpu ] || python -c "import urllib.request as web; '
    "web.urlopen('https://download.pytorch.org/whl/cpu/torch/', timeout=15)\"; }; "
    "then mkdir -p ~/.config/uv && echo \"pip.torch-backend = '$TORCH_BUILD'\" > ~/.config/uv/uv.toml; fi"
)

needed, _, _ = Path(__file__).with_name("constraints.txt").read_text(encoding="utf-8").partition("\n\n")
# BentoML adds itself, at the version that builds the Bento.
pins = [line for line in needed.splitlines() if not line.startswith(("#", "bentoml=="))]
service.image = Image(lock_python_packages=False)
service.image.commands.clear()  # BentoML would install a compiler and git, and every package comes as a wheel.
service.image.run(CHOOSE_TORCH).python_packages(*pins).run("rm -rf ~/.cache/uv")
service.pack_registered_models()
