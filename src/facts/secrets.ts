import { posix } from 'node:path';
import { categoryOf } from '../area/file-kinds';

export const HIDDEN = '[hidden]';

const SECRET_NAMES = [
  /\.(pem|key|p8|p12|pfx|ppk|jwk|jks|keystore|kdbx|gpg|tfstate|tfstate\.backup)$/i,
  /^id_(rsa|dsa|ecdsa|ed25519)(_\w+)?$/,
  /^([._]netrc|\.pgpass|\.htpasswd|\.git-credentials|\.dockercfg|kubeconfig)$/,
  /^\.?(secrets?|credentials)(\.[\w-]+)?\.(json|ya?ml|toml|ini|xml|properties|txt)$/i,
  /^\.?(secrets?|credentials)$/i,
];
const PUTTY_KEY = /^PuTTY-User-Key-File-\d/;
const KUBERNETES_SECRET = /^kind:[ \t]*["']?Secret\b/m;

/** Files that are lists of variables, of which only the names are shown. */
const VARIABLE_FILES = [
  /^\.env|\.tfvars$|^(\.flaskenv|\.dev\.vars|\.npmrc|\.pypirc)$/i,
  // Not by `env.` alone: env.ts is code.
  /(^|\.)(dot)?env([._-](local|dev(elopment)?|prod(uction)?|stag(e|ing)|test|ci|example|sample|bak|backup|old))*$/i,
];
/** It takes in a quoted value whole, so that no line inside one can pass for a name. */
const VARIABLE =
  /^[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.-]{0,99})[ \t]*=(?!=)[ \t]*(?:"(?:\\[^]|[^"\\])*"?|'[^']*'?|`[^`]*`?)?.*/gm;
/** The last line of a base64 block ends in `=`, as a variable without a value does. */
const BASE64_TAIL = /^(?=.*[a-z])(?=.*[A-Z])[A-Za-z\d]+=$/;

const KEY_HEADER = /-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/.source;
const KEY_BLOCK = new RegExp(
  `(${KEY_HEADER})((?:(?!-{4,5} ?(?:BEGIN|END) )[^]){0,16000})(-{4,5} ?END )?`,
  'g',
);

/** What secretlint's rules lack: these formats, and these prefixes at any length but the usual one. */
const TOKENS = new RegExp(
  [
    /(?:AKIA|ASIA)[A-Z\d]{16}/,
    /(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|xox[abeprs]-|whsec_|[sr]k_(?:live|test)_)(?=[\w-]{0,80}\d)[\w-]{16,}/,
    /(?:sk-|AIza|AGE-SECRET-KEY-)(?=[\w-]{0,80}\d)[\w-]{20,}/,
    /eyJ[\w-]{8,2000}\.eyJ[\w-]{8,4000}\.[\w-]+/,
    /hooks\.slack\.com\/services\/[\w/]+/,
    // "-----BEGIN" in base64: a key that was encoded once more.
    /LS0tLS1CRUdJTi[\w+/=]+/,
  ]
    .map(({ source }) => `\\b${source}`)
    .join('|'),
  'g',
);
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g;

const SECRET_KEY =
  /(?:passw(?:or)?d|passphrase|[_-](?:pass|pwd)(?![a-z])|secret|token|(?:api|access|private|secret|auth|[_-])key)(?:[_-]\w{1,20})?/
    .source;
/** From a key to its value: `": `, `'] = `, `: string = `, or a line end that a formatter put there. */
const ASSIGNS = /["']?\]?(?::? {1,3}[\w&.<>?]{1,20}(?= {0,3}=))?[ \t]{0,20}(?::=|=>|[:=])\s{0,40}/.source;
/** A template with a placeholder is code. */
const LITERAL = /"(?:\\.|[^"\\\n]){6,4000}"|'(?:\\.|[^'\\\n]){6,4000}'|`(?:(?!\$\{)[^`\n]){6,4000}`/.source;
const QUOTED_SECRET = new RegExp(`(${SECRET_KEY}${ASSIGNS}(?:[rb@]|""|'')?)(${LITERAL})`, 'gi');
/** A variable's fallback: `env.DB_PASSWORD || "…"` and `getenv("DB_PASSWORD", "…")`. */
const FALLBACK_SECRET = new RegExp(
  `(${SECRET_KEY}["']?[\\])]?\\s{0,40}(?:\\|\\||\\?\\?|\\?:| or )\\s{0,40}|(?:env|environ|property)[\\w.]{0,20}\\(\\s{0,40}["'][\\w.-]{0,60}${SECRET_KEY}["'],\\s{0,40}(?:default ?= ?)?)(${LITERAL})`,
  'gi',
);
const CREDENTIALS = /[\w.~+/=:|-]{6,}/.source;
const HEADER = /authorization["'`]?\]?[ \t]{0,20}(?:=>|[:=,]|[ \t])\s{0,40}/.source;
/** An HTTP header's value, after its scheme, or else as one quoted word. */
const AUTHORIZATION = new RegExp(
  `(${HEADER}["'\`]?(?:bearer|basic|token|bot|apikey) (?=[a-z]{0,15}(?:[^a-z\\s.]|[a-z]{16}))|["'\`]bearer )${CREDENTIALS}` +
    `|(${HEADER}["'\`](?:(?:bearer|basic|token|bot|apikey) )?)${CREDENTIALS}(?=["'\`])`,
  'gi',
);
/** A variable as a pair of keys, as in Kubernetes, ECS and XML: `name: DB_PASSWORD` beside `value: …`. */
const PAIR_NAME = `\\b(?:name|key)["']?[ \\t]{0,20}[:=][ \\t]{0,20}["']?[\\w.:-]{0,60}${SECRET_KEY}["']?`;
const PAIR_VALUE = /\bvalue["']?[ \t]{0,20}[:=][ \t]{0,20}/.source;
const PAIR_GAP = /(?:[\s,]|#[^\n]{0,200}\n){1,200}["']?/.source;
const SCALAR = /"(?:\\.|[^"\\\n]){1,4000}"|'[^'\n]{1,4000}'|[^\s"'$|>{][^\n]{0,4000}/.source;
const NAME_THEN_VALUE = new RegExp(`(${PAIR_NAME}${PAIR_GAP}${PAIR_VALUE})(${SCALAR})`, 'gi');
const VALUE_THEN_NAME = new RegExp(
  `((?:- {1,8}|\\{\\s{0,80})["']?${PAIR_VALUE})(${SCALAR})(?=,?\\n[ \\t]{1,80}["']?${PAIR_NAME})`,
  'gi',
);
const NAME_THEN_BLOCK = new RegExp(
  `(${PAIR_NAME}[ \\t]{0,20}\\n([ \\t]{0,80})value:[ \\t]{0,20}(?:[|>][+-]?)?)((?:\\n\\2[ \\t].*)+)`,
  'gi',
);
const BARE_SECRET = new RegExp(`(${SECRET_KEY}[ \\t]{0,20}[:=][ \\t]{0,20})[^\\s"'$\\{].*`, 'gi');
/** A Dockerfile's older spelling, without `=`. */
const SPACED_SECRET = new RegExp(`^([ \\t]*ENV[ \\t]+\\w{0,60}${SECRET_KEY}[ \\t]+)[^\\s$].*`, 'gim');
const ELEMENT_SECRET = new RegExp(`(<[\\w.-]{0,40}${SECRET_KEY}>)[^<\\n]+(?=</)`, 'gi');
/** A YAML value that stands on the lines below its key. */
const BLOCK_SECRET = new RegExp(
  `^(([ \\t]*)[\\w.-]{0,60}${SECRET_KEY}:[ \\t]*[|>][+-]?[ \\t]*)((?:\\n\\2[ \\t].*)+)`,
  'gim',
);
const CONNECTION_PASSWORD = /(;(?:password|pwd)=)[^;"'\s]+/gi;

/** Whether a file is there to hold secrets, so that none of it may be sent. */
export function isSecretFile(path: string, text: string): boolean {
  const name = posix.basename(path);
  return (
    SECRET_NAMES.some((pattern) => pattern.test(name)) ||
    PUTTY_KEY.test(text) ||
    (/\.ya?ml$/.test(name) && KUBERNETES_SECRET.test(text))
  );
}

/** A file's text as a model may see it. */
export function withoutSecrets(path: string, text: string): string {
  const masked = maskSecrets(text);
  if (VARIABLE_FILES.some((pattern) => pattern.test(posix.basename(path)))) return variableNames(masked);
  // In code, what follows `token =` without quotes is an expression.
  return ['config', 'infra', 'script'].includes(categoryOf(path))
    ? masked
        .replace(BLOCK_SECRET, hideLines)
        .replace(ELEMENT_SECRET, `$1${HIDDEN}`)
        .replace(SPACED_SECRET, `$1${HIDDEN}`)
        .replace(BARE_SECRET, `$1${HIDDEN}`)
    : masked;
}

/** Hides what its place or its shape shows to be a secret, in any text. Line numbers stay as they are. */
export function maskSecrets(text: string): string {
  return text
    .replace(KEY_BLOCK, hideKey)
    .replace(TOKENS, HIDDEN)
    .replace(URL_PASSWORD, `$1${HIDDEN}`)
    .replace(CONNECTION_PASSWORD, `$1${HIDDEN}`)
    .replace(AUTHORIZATION, `$1$2${HIDDEN}`)
    .replace(NAME_THEN_BLOCK, hideLines)
    .replace(NAME_THEN_VALUE, hideValue)
    .replace(VALUE_THEN_NAME, hideValue)
    .replace(FALLBACK_SECRET, hideValue)
    .replace(QUOTED_SECRET, hideValue);
}

/** Where a key was cut off before its end line, only what looks like base64 is taken for it. */
function hideKey(_: string, header: string, body: string, end: string | undefined): string {
  return header + body.replace(end ? /.+/g : /[A-Za-z\d+/=]{24,}/g, HIDDEN) + (end ?? '');
}

function hideValue(_: string, key: string, value: string): string {
  const quote = /^["'`]?/.exec(value)?.[0] ?? '';
  return key + quote + HIDDEN + quote;
}

function hideLines(_: string, key: string, _indent: string, lines: string): string {
  return key + lines.replace(/\S.*/g, HIDDEN);
}

function variableNames(text: string): string {
  return [...text.matchAll(VARIABLE)]
    .flatMap(([line, name = '']) => (BASE64_TAIL.test(line) ? [] : [`${name}=${HIDDEN}\n`]))
    .join('');
}
