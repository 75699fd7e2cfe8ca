// Copies a database of related tables to PostgreSQL, with its keys and indexes, as pgloader does.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { psql, withServers } from './databases.js';
import { client, inTurn, measure, MOST_MEBIBYTES, report, reportTime, rowmill } from './measure.js';

const ROUNDS = 3;
const TOTALS = `select count(*), sum(id * quantity), round(sum(price)), sum(length(note)),
  (select count(*) from customers), (select count(*) from products),
  (select count(*) from pg_constraint where contype = 'f'),
  (select count(*) from pg_indexes where tablename in ('orders', 'customers', 'products')) from orders`;

/** Makes the source from a table `loaded`, which has the benchmark's orders. */
const SHOP = `
  create table customers (id bigint not null primary key, city varchar(60));
  create table products (sku varchar(40) not null primary key, price double precision);
  create table orders (id bigint not null primary key, customer_id bigint, sku varchar(40), status varchar(20),
    quantity bigint, price double precision, ordered_at datetime, note text,
    foreign key (customer_id) references customers (id), foreign key (sku) references products (sku));
  create index orders_customer on orders (customer_id);
  create index orders_sku on orders (sku);
  insert into customers select customer_id, min(city) from loaded where customer_id is not null group by customer_id;
  insert into products select sku, min(price) from loaded where sku is not null group by sku;
  insert into orders select id, customer_id, sku, status, quantity, price, ordered_at, note from loaded;
  drop table loaded`;

function compare(what, server, ourSource, peerSource) {
  const urlOf = (name) => Object.assign(new URL(server), { pathname: name }).href;
  const emptied = (name) => {
    for (const statement of [`drop database if exists ${name}`, `create database ${name}`, 'checkpoint'])
      psql(server, statement);
    return urlOf(name);
  };
  const [ours, peer] = inTurn(
    ROUNDS,
    () => measure(rowmill('copy', ourSource, emptied('ours'), '--all-tables')),
    () => client('pgloader', '--quiet', '--root-dir', path.resolve('pgloader'), peerSource, emptied('peer')),
  );
  if (psql(urlOf('ours'), TOTALS).stdout !== psql(urlOf('peer'), TOTALS).stdout)
    throw new Error(`${what}: the databases differ`);
  reportTime(`${what}, time against pgloader`, ours, peer, 0.7);
  report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, '');
}

export function databases() {
  return withServers(compareWhole);
}

function compareWhole({ TEST_POSTGRES_URL: postgres, TEST_MYSQL_URL: mysql }) {
  const load = (url) => measure(rowmill('copy', 'orders.csv', url, '--table', 'loaded'));
  rmSync('shop.db', { force: true });
  load('sqlite:shop.db');
  client('sqlite3', 'shop.db', SHOP);
  compare('SQLite to PostgreSQL, whole', postgres, 'sqlite:shop.db', `sqlite://${path.resolve('shop.db')}`);

  const { hostname, port, username, password } = new URL(mysql);
  const account = [`-h${hostname}`, `-P${port}`, `-u${username}`, `-p${password}`, '--skip-ssl'];
  const source = Object.assign(new URL(mysql), { pathname: 'shop' }).href;
  client('mariadb', ...account, '-e', 'create database shop');
  load(source);
  client('mariadb', ...account, 'shop', '-e', SHOP);
  compare('MariaDB to PostgreSQL, whole', postgres, source, source);
}
