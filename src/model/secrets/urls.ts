// Passwords and tokens that are part of a URL.
import { spansOf, type TextSpan } from './span.js';

const USER = String.raw`[^\s/:"'\[\]]{0,128}`;
/** A variable, a template's field or a port number stands where a password would. */
const NO_PASSWORD = String.raw`(?![$%]?\{|\$\(|\$[A-Za-z_]\w{0,64}[@/]|\d{1,5}[/?#,)\]])`;
const PORT_OR_VARIABLE = String.raw`(?:\d{1,5}|port|PORT|<\w{1,20}>|\$\w{1,64})`;

const SHAPES = [
  // The password reaches to the last `@`, since people leave one unescaped.
  new RegExp(String.raw`://${USER}:${NO_PASSWORD}(?<secret>[^\s"']{1,256})(?=@)`, 'g'),
  // The text was cut before the `@`.
  new RegExp(
    String.raw`(?<!docker)://${USER}:${NO_PASSWORD}(?!${PORT_OR_VARIABLE}\W{0,3}(?:…|$))(?<secret>[^\s"'@…]{1,256})(?=\s?(?:…|$))`,
    'g',
  ),
  // A token in place of the user's name.
  /:\/\/(?<secret>[\w-]{20,256})(?=(?::x-oauth-basic|:)?@)/g,
  /hooks\.slack\.com\/(?:services|workflows|triggers)\/(?<secret>[\w/]{8,256})/g,
  /discord(?:app)?\.com\/api\/webhooks\/\d{1,24}\/(?<secret>[\w-]{4,256})/g,
  /api\.telegram\.org\/bot(?<secret>\d{1,12}:[\w-]{1,64})/g,
  /[?&](?:key|sig|signature|X-(?:Amz|Goog)-Signature)=(?<secret>[\w%+/.=~-]+)/g,
];

export function findInUrls(text: string): TextSpan[] {
  return text.includes('/') ? SHAPES.flatMap((shape) => spansOf(text, shape)) : [];
}
