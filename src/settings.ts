import { delimiter, resolve } from "node:path";
import type { JwtSettings } from "./access/jwt.js";
import { checkOperatorKey } from "./access/operator-key.js";
import { packagePath } from "./package-path.js";

export interface Settings {
  host: string;
  port: number;
  catalog: string[];
  data: string;
  databaseUrl: string | undefined;
  publicUrl: string | undefined;
  corsOrigins: string[];
  retentionDays: number | undefined;
  operatorKey: string | undefined;
  jwt: JwtSettings | undefined;
  logLevel: string;
  webhookAllowPrivate: boolean;
  model: ModelSettings | undefined;
  appsDomain: string;
}

export interface ModelSettings {
  provider: "anthropic" | "openai";
  name: string;
  key: string | undefined;
  url: string | undefined;
}

export interface Flags {
  host?: string;
  port?: string;
  catalog?: string[];
  data?: string;
  databaseUrl?: string;
  publicUrl?: string;
}

/** An empty variable counts as unset, as a compose file leaves it. */
type Read = (name: string) => string | undefined;

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];

/** A flag beats its variable. A bad setting is an error of one line, which quotes no secret. */
export function readSettings(flags: Flags, env: NodeJS.ProcessEnv): Settings {
  const read: Read = (name) => env[`ASSENT_${name}`]?.trim() || undefined;
  const operatorKey = read("OPERATOR_KEY");
  const retention = read("RETENTION_DAYS");
  const publicUrl = flags.publicUrl ?? read("PUBLIC_URL");
  const catalog = flags.catalog ?? read("CATALOG")?.split(new RegExp(`\\s*[,${delimiter}]\\s*`));
  return {
    host: flags.host || (read("HOST") ?? "127.0.0.1"),
    port: port(flags.port ?? read("PORT") ?? "8080"),
    catalog: catalog?.filter(Boolean) ?? [packagePath("starter-catalog")],
    data: resolve(flags.data || (read("DATA") ?? ".assent")),
    databaseUrl: databaseUrl(flags.databaseUrl ?? read("DATABASE_URL")),
    publicUrl: publicUrl === undefined ? undefined : baseUrl(publicUrl),
    corsOrigins: (read("CORS_ORIGINS")?.split(/[\s,]+/) ?? []).filter(Boolean).map(origin),
    retentionDays: retention === undefined ? undefined : days(retention),
    operatorKey: operatorKey && checkOperatorKey(operatorKey, "ASSENT_OPERATOR_KEY"),
    jwt: jwt(read),
    logLevel: oneOf("ASSENT_LOG_LEVEL", read("LOG_LEVEL") ?? "info", LOG_LEVELS),
    webhookAllowPrivate: isOn("ASSENT_WEBHOOK_ALLOW_PRIVATE", read("WEBHOOK_ALLOW_PRIVATE")),
    model: model(read),
    appsDomain: domain(read("APPS_DOMAIN") ?? "localhost"),
  };
}

function refuse(name: string, expected: string, given?: string): never {
  throw new Error(`${name} must be ${expected}${given === undefined ? "" : `, not "${given}"`}.`);
}

function oneOf(name: string, text: string, choices: string[]): string {
  return choices.includes(text) ? text : refuse(name, `one of ${choices.join(", ")}`, text);
}

const isOn = (name: string, text = "false") =>
  ["true", "1"].includes(oneOf(name, text.toLowerCase(), ["true", "false", "1", "0"]));

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  return refuse("The port (--port, ASSENT_PORT)", "a number from 0 to 65535", text);
}

function days(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text) && Number(text) > 0) return Number(text);
  return refuse("ASSENT_RETENTION_DAYS", "a number of days above 0", text);
}

export function databaseUrl(text: string | undefined): string | undefined {
  if (text === undefined || /^postgres(ql)?:\/\//.test(text)) return text;
  return refuse("The database URL (--database-url, ASSENT_DATABASE_URL)", "a postgres:// URL");
}

function httpUrl(name: string, text: string): URL {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  return refuse(name, "an http:// or https:// URL with no user name or password");
}

function baseUrl(text: string): string {
  const url = httpUrl("The public URL (--public-url, ASSENT_PUBLIC_URL)", text);
  return url.origin + url.pathname.replace(/\/+$/, "");
}

function origin(text: string): string {
  const url = httpUrl("Each of ASSENT_CORS_ORIGINS", text);
  if (url.href === `${url.origin}/` && !text.includes("*")) return url.origin;
  return refuse("Each of ASSENT_CORS_ORIGINS", "one origin, as https://app.example.com", text);
}

function domain(text: string): string {
  if (/^[a-z0-9-]+(\.[a-z0-9-]+)*$/i.test(text)) return text.toLowerCase();
  return refuse("ASSENT_APPS_DOMAIN", "a domain name, as apps.example.com", text);
}

function jwt(read: Read): JwtSettings | undefined {
  const [jwks, secret, issuer, audience] = ["JWKS_URL", "SECRET", "ISSUER", "AUDIENCE"].map(
    (name) => read(`JWT_${name}`),
  );
  if (!jwks && !secret && !issuer && !audience) return undefined;
  const keys = jwks ? httpUrl("ASSENT_JWT_JWKS_URL", jwks) : secret;
  if (!keys || (jwks && secret)) {
    throw new Error("Set one of ASSENT_JWT_JWKS_URL and ASSENT_JWT_SECRET to accept JWTs.");
  }
  if (secret && secret.length < 32) refuse("ASSENT_JWT_SECRET", "32 characters or more");
  if (!issuer) refuse("ASSENT_JWT_ISSUER", "set to accept JWTs");
  if (!audience) refuse("ASSENT_JWT_AUDIENCE", "set to accept JWTs");
  const claims = {
    user: read("JWT_USER_CLAIM") ?? "sub",
    workspace: read("JWT_WORKSPACE_CLAIM") ?? "workspace",
    role: read("JWT_ROLE_CLAIM") ?? "role",
  };
  return { keys, issuer, audience, claims };
}

function model(read: Read): ModelSettings | undefined {
  const text = read("MODEL");
  if (text === undefined) return undefined;
  const [, provider, name] = /^(anthropic|openai)\/(.+)$/.exec(text) ?? [];
  if (!name) refuse("ASSENT_MODEL", "anthropic/NAME or openai/NAME", text);
  const [key, url] = [read("MODEL_KEY"), read("MODEL_URL")];
  if (url) httpUrl("ASSENT_MODEL_URL", url);
  else if (!key) refuse("ASSENT_MODEL_KEY", "set, unless ASSENT_MODEL_URL names your own server");
  return { provider: provider as ModelSettings["provider"], name, key, url };
}
