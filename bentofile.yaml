service: "service:service"
name: checkworthy
description: Finds the claims worth fact-checking, who said them, and the words that made it so.
include:
  - /service.py
  - /constraints.txt
  - /LICENSE
  - /src/checkworthy/
python:
  is_src_layout: true
envs:
  - name: BENTOML_DO_NOT_TRACK
    value: "true"
  # For a GPU: bentoml containerize checkworthy:latest --opt build-arg=TORCH_BUILD=cu130
  - name: TORCH_BUILD
    value: cpu
