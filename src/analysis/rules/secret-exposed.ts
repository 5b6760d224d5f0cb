import type { Rule, Tag } from './rule.js';
import type { SeenSecret } from './sightings.js';

export const secretTag = ({ variant, kind, name, path }: SeenSecret): Tag => ({
  variant,
  evidence: variant === 'file-used' ? 'inferred' : 'observed',
  path,
  detail: name ? `${name} (${kind})` : kind,
});

export const secretExposed: Rule = {
  name: 'secret-exposed',
  means:
    'A secret reached the model, or a call used a file of secrets. Each is tagged the first time in a session, by its ' +
    'kind and name and never its value.',
  matters: "What reached the model was sent to the API, and lies in Claude Code's transcript as plain text.",
  remedy:
    'Rotate what `ccsleuth query secrets` lists as printed or typed. Of a file that was used, check where it went.',
  variants: {
    printed: 'a tool printed it, or it was in a file that the user attached',
    typed: 'it was written out in a command or a prompt',
    'file-used': 'a call read or loaded a file such as .env, a private key or a token file',
  },
  example: { wrong: 'grep STRIPE_KEY .env', right: 'grep STRIPE_KEY .env.example' },
  failsCheck: () => false,
  subject: ({ variant, detail, file }) => (variant === 'file-used' || detail === 'token file' ? file : (detail ?? '')),
  inTimeline: ({ variant, detail, file }) =>
    variant === 'file-used' ? `used the secrets in ${file}` : `${variant} a secret: ${detail}`,
  check: ({ secrets = [] }) => secrets.map(secretTag),
};
