# One image for the operator and the sidecar. What changes least comes first, so that a rebuild is quick.
FROM python:3.11-slim AS requirements
COPY pyproject.toml .
RUN python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" \
    > /requirements.txt

FROM python:3.11-slim AS dependencies
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
ENV GROUNDEDCACHE_MODELS=/opt/groundedcache/models
COPY --from=requirements /requirements.txt /opt/groundedcache/
COPY constraints.txt /opt/groundedcache/
RUN pip install -c /opt/groundedcache/constraints.txt -r /opt/groundedcache/requirements.txt

# Only the code that fetches the models, so that other edits do not fetch them again.
FROM dependencies AS models
WORKDIR /src
COPY sidecar/groundedcache/models groundedcache/models
RUN python -c "from groundedcache.models.folder import MODELS, ensure; print(*map(ensure, MODELS.values()))" \
    && chmod -R a+rX "$GROUNDEDCACHE_MODELS"

FROM dependencies
COPY --from=models /opt/groundedcache/models /opt/groundedcache/models
COPY LICENSE NOTICE /usr/share/doc/groundedcache/
COPY . /src
RUN pip install --no-deps /src && rm -r /src
LABEL org.opencontainers.image.title="groundedcache" \
    org.opencontainers.image.licenses="Apache-2.0 AND CC-BY-SA-3.0"
USER 65532:65532
ENTRYPOINT ["groundedcache"]
