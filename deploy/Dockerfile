# From the top of the checkout:
#   docker build -f deploy/Dockerfile -t war .
#   docker run --network host -v war:/data war
# On the host's network, the server prints and announces an address that players can reach.
FROM python:3.13-slim

COPY pyproject.toml README.md /source/
COPY protocol /source/protocol
COPY server /source/server
COPY client /source/client
RUN pip install --no-cache-dir /source \
    && useradd --system war \
    && install -d -o war -m 700 /data

USER war
# Makes /data/war the default for every command, so that `docker exec … war-server report` finds it.
ENV XDG_DATA_HOME=/data
VOLUME /data
EXPOSE 5252
HEALTHCHECK CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1:5252'); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["war-server"]
