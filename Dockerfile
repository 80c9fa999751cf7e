# docker build -t hexfall .
# docker run -p 127.0.0.1:8000:8000 -v hexfall:/data hexfall

FROM python:3.11-slim AS build
COPY . /source
# Building the package builds the page, with a Node that pip fetches for the purpose.
RUN python -m venv /opt/hexfall \
    && /opt/hexfall/bin/pip install --no-cache-dir --constraint /source/constraints.txt \
        "/source[postgresql,redis]"

FROM python:3.11-slim
RUN useradd --system --uid 10001 hexfall && install -d -o hexfall -m 700 /data
COPY --from=build /opt/hexfall /opt/hexfall
ENV PATH=/opt/hexfall/bin:$PATH HEXFALL_DATA=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["hexfall", "serve", "--host", "0.0.0.0"]
