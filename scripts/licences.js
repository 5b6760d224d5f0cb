// The licences of the libraries that are bundled, which ask to be shipped with their code.
import license from 'rollup-plugin-license';

/** Those that allow bundling into a package under the MIT licence. Any other fails the build. */
const ALLOWED = '(MIT OR ISC OR BSD-2-Clause OR BSD-3-Clause OR Apache-2.0 OR 0BSD OR Unlicense OR BlueOak-1.0.0)';

const notice = ({ name, version, license: kind, licenseText, noticeText }) =>
  [`${name} ${version} (${kind})`, licenseText, noticeText].filter(Boolean).join('\n\n');

const notices = (packages) =>
  packages
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map(notice)
    .join(`\n\n${'-'.repeat(80)}\n\n`);

/** A plugin for the bundler, which writes them to `file`. */
export const licenceNotices = (file) =>
  license({
    thirdParty: {
      multipleVersions: true,
      allow: { test: ALLOWED, failOnUnlicensed: true, failOnViolation: true },
      output: { file, template: notices },
    },
  });
