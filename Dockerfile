# The full image has a compiler, for any dependency that has no wheel on this platform.
FROM python:3.14 AS build
RUN python -m venv /opt/leiju
COPY requirements/runtime.txt /source/requirements/
RUN /opt/leiju/bin/pip install --no-cache-dir --requirement /source/requirements/runtime.txt
COPY . /source
RUN /opt/leiju/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.14-slim
COPY --from=build /opt/leiju /opt/leiju
# A new volume takes its owner from the directory that it is mounted on.
RUN useradd --create-home --uid 10001 leiju && install -d -o leiju -g leiju /data
USER 10001
WORKDIR /home/leiju
ENV PATH=/opt/leiju/bin:$PATH LEIJU_STORE=/data/store LEIJU_HOST=0.0.0.0
EXPOSE 8000
CMD ["leiju", "serve"]
