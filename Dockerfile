# docker build -t checkworthy:0.3.0 .
# docker build -t checkworthy:0.3.0-cuda --build-arg CUDA=cu130 .
# docker build -t checkworthy:0.3.0-ray --build-arg EXTRAS=ray .
# docker build -t checkworthy:0.3.0-multilingual --build-arg MODELS="default multilingual bilstm" .

FROM python:3.11-slim-bookworm AS build
ENV PATH=/opt/venv/bin:$PATH \
    PIP_CONSTRAINT=/source/constraints.txt \
    PIP_DISABLE_PIP_VERSION_CHECK=1 \
    ORT_DISABLE_TELEMETRY=1 \
    HF_HOME=/opt/hub
WORKDIR /source

# torch has a layer of its own, and comes from its own index because the default build brings gigabytes of CUDA.
# CUDA names one of PyTorch's CUDA builds. Those wheels carry the CUDA libraries, so the base image stays the same.
# Where that index is out of reach, a CPU image takes the default build with the other packages.
ARG CUDA="" TORCH_INDEX=https://download.pytorch.org/whl PIP_INDEX_URL
COPY constraints.txt ./
# Versions are pinned by constraints.txt.
# hadolint ignore=DL3013
RUN python -m venv /opt/venv \
    && { pip install --no-cache-dir --no-compile --no-deps --index-url "$TORCH_INDEX/${CUDA:-cpu}" torch || [ -z "$CUDA" ]; }

ARG EXTRAS=""
COPY pyproject.toml README.md LICENSE ./
COPY src/ src/
# Libraries' tests, C++ headers and tools are a fifth of the size. The root is read-only, so bytecode is compiled now;
# of transformers' hundreds of architectures, only those that the next step runs.
# hadolint ignore=DL3013
RUN pip install --no-cache-dir --no-compile ".[postgres${EXTRAS:+,$EXTRAS}]" \
    && pip uninstall --yes pip \
    && site=/opt/venv/lib/python3.11/site-packages \
    && rm -rf "$site/torch/include" "$site/torch/test" "$site"/onnxruntime/capi/libonnxruntime.so* \
    && find "$site/torch/bin" -type f ! -name torch_shm_manager -delete \
    && find "$site/scipy" "$site/sklearn" "$site/sympy" "$site/networkx" -name tests -prune -exec rm -r {} + \
    && python -m compileall -q -j 0 -x 'transformers/models/|torch/testing/_internal/' "$site"

# Running each model proves the install, and fetches its base from the hub now, if it has one.
ARG MODELS="default bilstm"
RUN mkdir -p /opt/hub \
    && for model in $MODELS; do checkworthy explain --model "$model" "Rents rose 40 percent." || exit 1; done \
    && chmod -R a+rX /opt/hub

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-log-init --no-create-home --home-dir /tmp checkworthy
COPY --from=build /opt/venv /opt/venv
COPY --from=build /opt/hub /opt/hub
# Everything that the program writes goes under /tmp. USER lets torch start under a user id that has no name.
ENV PATH=/opt/venv/bin:$PATH \
    HOME=/tmp \
    USER=checkworthy \
    HF_HOME=/opt/hub \
    HF_HUB_OFFLINE=1 \
    BENTOML_DO_NOT_TRACK=true \
    ORT_DISABLE_TELEMETRY=1 \
    RAY_USAGE_STATS_ENABLED=0 \
    PYTHONUNBUFFERED=1
USER 10001:10001
EXPOSE 3000
HEALTHCHECK --start-period=120s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 3000); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["checkworthy"]
CMD ["serve", "--host", "0.0.0.0", "--port", "3000"]
