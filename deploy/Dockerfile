# From the project's root: docker build -f deploy/Dockerfile -t vacancy .
FROM node:26-bookworm AS build
WORKDIR /src
COPY . .
RUN npm ci && npm run build

# The build bundles every library except the native Kerberos addon.
FROM node:26-bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends libgssapi-krb5-2 && rm -rf /var/lib/apt/lists/*
WORKDIR /opt/vacancy
COPY --from=build /src/package.json /src/LICENSE ./
COPY --from=build /src/dist dist
COPY --from=build /src/node_modules/kerberos node_modules/kerberos
USER node
EXPOSE 8710
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:8710/healthz').then((response) => process.exit(response.ok ? 0 : 1))"]
ENTRYPOINT ["node", "/opt/vacancy/dist/node/vacancy.js"]
CMD ["serve", "--listen", "0.0.0.0:8710", "--config", "/etc/vacancy/vacancy.yaml"]
