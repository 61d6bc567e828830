# The `wenzhen` command and the shipped models, without torch. The context is the top of the checkout.
# BASE is any glibc image with Python 3.11 or later and its venv module.
ARG BASE=python:3.12-slim

FROM ${BASE} AS build
# Read by pip, for sites that install from a mirror.
ARG PIP_INDEX_URL
ENV PIP_NO_CACHE_DIR=1
COPY . /source
RUN python3 -m venv /opt/wenzhen && /opt/wenzhen/bin/pip install --constraint /source/requirements.lock /source
# GPU=1 is for running the models in process on CUDA. Behind Triton the services need no GPU.
ARG GPU=0
RUN if [ "$GPU" = 1 ]; then /opt/wenzhen/bin/python /source/deploy/gpu/runtime.py cuda; fi
RUN /opt/wenzhen/bin/pip uninstall --yes pip setuptools

FROM ${BASE}
COPY --from=build /opt/wenzhen /opt/wenzhen
# Without --store, interviews are kept under HOME.
RUN install -d -o 1000 -g 1000 /data
ENV PATH=/opt/wenzhen/bin:$PATH HOME=/data LANG=C.UTF-8
USER 1000:1000
WORKDIR /data
EXPOSE 50051 8080
ENTRYPOINT ["wenzhen"]
CMD ["serve", "--host", "0.0.0.0"]
