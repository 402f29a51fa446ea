# docs/install.md says how to run it, and what has been checked.

# Node is here for the notices, which name what the web assets hold.
FROM --platform=$BUILDPLATFORM golang:1.26-bookworm AS go
FROM --platform=$BUILDPLATFORM node:22-bookworm AS build
COPY --from=go /usr/local/go /usr/local/go
ENV PATH=/usr/local/go/bin:$PATH
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
RUN make dist TARGETS="linux/$TARGETARCH" PARTS=archives \
 && mkdir /opt/surefoot \
 && tar -xzf dist/surefoot-*.tar.gz -C /opt/surefoot --strip-components 1

FROM debian:bookworm-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates chromium-headless-shell fonts-dejavu-core tini \
 && rm -rf /var/lib/apt/lists/*
# Chromium's sandbox stays on unless SUREFOOT_BROWSER names the wrapper.
RUN useradd --uid 10001 --create-home surefoot \
 && install -d -o surefoot -g surefoot -m 700 /data \
 && printf '#!/bin/sh\nexec chromium-headless-shell --no-sandbox "$@"\n' > /usr/local/bin/unsandboxed-headless-shell \
 && chmod 755 /usr/local/bin/unsandboxed-headless-shell \
 && ln -s /opt/surefoot/surefoot /usr/local/bin/surefoot
COPY --from=build /opt/surefoot /opt/surefoot
USER 10001:10001
ENV SUREFOOT_DATA=/data
VOLUME /data
EXPOSE 7411
# tini collects the processes that a killed browser leaves.
ENTRYPOINT ["tini", "--", "surefoot"]
CMD ["serve", "--listen", "0.0.0.0:7411"]
