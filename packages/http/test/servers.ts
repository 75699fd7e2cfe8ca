import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll } from '@jest/globals';
import { Registry } from '@rowmill/core';
import csv from '@rowmill/csv';
import files from '@rowmill/files';
import plugin from '@rowmill/http';
import json from '@rowmill/json';
import parquet from '@rowmill/parquet';
import processors from '@rowmill/processors';
import sql from '@rowmill/sql';
import { PipelineBuilder } from '@rowmill/yaml-config';
import { BIN } from '../../../test/support/command';

/** Gives a function that starts a server on loopback for one test. The server keeps the requests that it got. */
export function useServers() {
  const servers = [];
  afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));
  return async (handle, tls?) => {
    const requests = [];
    const server = (tls ? https : http).createServer(tls ?? {}, async (request, response) => {
      const body = Buffer.concat(await request.toArray()).toString();
      const query = Object.fromEntries(new URL(request.url, 'http://127.0.0.1').searchParams);
      const seen = {
        url: request.url,
        method: request.method,
        headers: request.headers,
        query,
        body,
        at: performance.now(),
      };
      const answer = handle({ ...seen, count: requests.push(seen) }, response, request);
      if (typeof answer === 'string' || Buffer.isBuffer(answer)) response.end(answer);
      else if (Array.isArray(answer) || answer?.constructor === Object)
        response.setHeader('content-type', 'application/json').end(JSON.stringify(answer));
    });
    servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return { url: `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`, requests };
  };
}

/** Gives a function that runs a pipeline's description in the scratch folder. By default it writes `out.csv`. */
export function pipelinesIn(scratch) {
  return async (content, { environment = {}, replays = false, ...options } = {}) => {
    const builder = new PipelineBuilder(new Registry([files, csv, json, parquet, processors, sql, plugin]));
    const sink = { type: 'file', path: 'out.csv' };
    const document = { content: { version: 1, sink, ...content }, folder: scratch.folder };
    const log = [];
    const logger = { log: (_, line) => log.push(line) };
    try {
      const pipeline = await builder.build(document, { environment, logger, threads: 0, ...options });
      const result = await pipeline[replays ? 'replay' : 'run'](options);
      const { rows, raised, validation } = result;
      const said = JSON.stringify([result, log, raised?.stack]);
      return {
        rows,
        raised,
        said,
        messages: validation.messages,
        codes: validation.messages.map(({ code }) => code),
      };
    } finally {
      await builder.close();
    }
  };
}

/** Runs the command without blocking, so that this process can serve it. */
export function command(scratch, args, environment = {}) {
  const options = { cwd: scratch.folder, env: { ...process.env, ...environment } };
  return new Promise((resolve) =>
    execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

/** Everything that the files under a folder hold. */
export function storedIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true })
    .map((name) => path.join(folder, name))
    .filter((file) => fs.statSync(file).isFile())
    .map((file) => file + fs.readFileSync(file, 'latin1'))
    .join();
}

export const NGINX = [...(process.env.PATH ?? '').split(path.delimiter), '/usr/sbin']
  .map((folder) => path.join(folder, 'nginx'))
  .find((file) => fs.existsSync(file));

/** Runs nginx on loopback for the tests of a file. It serves `root`, and logs each response's status and size. */
export function useNginx() {
  const nginx = {
    url: '',
    root: '',
    /** Gives the responses since the last call. */
    async responses() {
      await setTimeout(30);
      const log = path.join(nginx.root, 'access.log');
      const lines = fs.readFileSync(log, 'utf8').split('\n').filter(Boolean);
      fs.truncateSync(log);
      return [...lines].map((line) => JSON.parse(line));
    },
  };
  let child;
  beforeAll(async () => {
    const probe = net.createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const { port } = probe.address();
    await once(probe.close(), 'close');
    Object.assign(nginx, {
      url: `http://127.0.0.1:${port}`,
      root: fs.mkdtempSync(path.join(tmpdir(), 'rowmill-nginx-')),
    });
    const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
      (each) => `${each}_temp_path temp;`,
    );
    fs.writeFileSync(
      path.join(nginx.root, 'nginx.conf'),
      `daemon off; master_process off; pid nginx.pid; events {}
      http {
        ${temporary.join(' ')}
        log_format sizes '{"status":$status,"bytes":$body_bytes_sent}';
        access_log access.log sizes;
        types { text/csv csv; }
        default_type application/octet-stream;
        gzip on; gzip_types text/csv;
        server {
          listen 127.0.0.1:${port};
          root .;
          location /no-ranges/ { max_ranges 0; alias ./; }
          location /packed/ { gzip_static always; alias ./; }
          location = /latest { return 302 /orders.csv; }
        }
      }`,
    );
    child = spawn(NGINX, ['-p', `${nginx.root}/`, '-c', 'nginx.conf', '-e', 'error.log'], {
      stdio: 'ignore',
    });
    while (!fs.existsSync(path.join(nginx.root, 'nginx.pid'))) {
      if (child.exitCode !== null)
        throw new Error(fs.readFileSync(path.join(nginx.root, 'error.log'), 'utf8'));
      await setTimeout(20);
    }
  });
  afterAll(async () => {
    if (child.kill()) await once(child, 'exit');
    fs.rmSync(nginx.root, { recursive: true });
  });
  return nginx;
}
