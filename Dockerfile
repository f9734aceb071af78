FROM python:3.13.7-slim-trixie

RUN useradd --uid 10001 --user-group --no-create-home fudgebot \
    && install --directory --owner fudgebot --group fudgebot --mode 700 /data

WORKDIR /src
COPY requirements.txt ./
RUN pip install --no-cache-dir --require-hashes --requirement requirements.txt

COPY pyproject.toml README* LICENSE* ./
COPY bot bot
COPY cogs cogs
COPY ruledata ruledata
RUN pip install --no-cache-dir --no-index --no-build-isolation .

ENV FUDGEBOT_DATA=/data
VOLUME /data
WORKDIR /data
USER 10001:10001
ENTRYPOINT ["fudgebot"]
CMD ["run"]
