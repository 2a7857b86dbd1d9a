FROM python:3.14-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv --without-pip /opt/parlour \
 && python -m pip --python /opt/parlour/bin/python install --no-cache-dir .

FROM python:3.14-slim
RUN useradd --system --uid 10001 --create-home parlour \
 && install --directory --owner parlour /data
COPY --from=build /opt/parlour /opt/parlour
ENV PATH=/opt/parlour/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PARLOUR_HOST=0.0.0.0 \
    PARLOUR_DATA_DIR=/data
USER parlour
EXPOSE 8000
CMD ["parlour", "serve"]
