// The licences of the libraries that are bundled, which ask to be shipped with their code.
import { readFileSync } from 'node:fs';
import license from 'rollup-plugin-license';

/** Those that allow bundling into a package under the MIT licence. Any other fails the build. */
const ALLOWED = '(MIT OR ISC OR BSD-2-Clause OR BSD-3-Clause OR Apache-2.0 OR 0BSD OR Unlicense OR BlueOak-1.0.0)';

function copiedPackage(name) {
  const read = (file) => readFileSync(`node_modules/${name}/${file}`, 'utf8');
  return { ...JSON.parse(read('package.json')), licenseText: read('LICENSE') };
}

const notice = ({ name, version, license: kind, licenseText, noticeText }) =>
  [`${name} ${version} (${kind})`, licenseText, noticeText].filter(Boolean).join('\n\n');

/** A plugin for the bundler. `copied` names the packages whose files are shipped without being imported. */
export function licenceNotices(file, copied) {
  const template = (bundled) => {
    const others = copied.filter((name) => !bundled.some((found) => found.name === name)).map(copiedPackage);
    const packages = [...bundled, ...others].sort((a, b) => a.name.localeCompare(b.name));
    return packages.map(notice).join(`\n\n${'-'.repeat(80)}\n\n`);
  };
  return license({
    thirdParty: {
      multipleVersions: true,
      allow: { test: ALLOWED, failOnUnlicensed: true, failOnViolation: true },
      output: { file, template },
    },
  });
}
