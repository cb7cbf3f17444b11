# UNTESTED: see docs/deployment.md.
FROM python:3.13-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
    build-essential default-libmysqlclient-dev pkg-config
COPY . /source
RUN python -m venv /opt/tidechat \
    && /opt/tidechat/bin/pip install --constraint /source/constraints.txt "/source[mysqlclient]"

FROM python:3.13-slim
RUN apt-get update && apt-get install -y --no-install-recommends libmariadb3 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home tidechat && install -d -o tidechat -m 700 /data
COPY --from=build /opt/tidechat /opt/tidechat
ENV PATH=/opt/tidechat/bin:$PATH TIDECHAT_DATA_DIR=/data
USER tidechat
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["tidechat"]
CMD ["serve", "--host", "0.0.0.0"]
