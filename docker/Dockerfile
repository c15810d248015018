# Build from the repository's root:  docker build -f docker/Dockerfile -t lncgraph .
FROM python:3.12-slim-bookworm

WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY lncgraph lncgraph
COPY cypher cypher
COPY loaders loaders
RUN pip install --no-cache-dir "uv==0.9.*" \
    && uv pip install --system --no-cache --compile-bytecode --torch-backend cpu .

# Open to any user, so that `--user` can match the owner of a mounted folder.
RUN useradd --uid 1000 --home-dir /cache lncgraph \
    && install -d -m 1777 /cache /data
USER 1000
ENV HOME=/cache LNCGRAPH_CACHE=/cache
WORKDIR /data
ENTRYPOINT ["lncgraph"]
CMD ["--help"]
