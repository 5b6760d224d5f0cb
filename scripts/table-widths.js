// cli-table3 measures text with an old string-width, which is wrong about Thai, Hindi and newer emoji. It would cut
// short a cell that fits. This gives it the function that the columns were fitted with.
import { resolve } from 'node:path';

const STAND_IN = '\0table-widths.cjs';

export const tableWidths = () => ({
  name: 'table-widths',
  resolveId: (id, importer) => (id === 'string-width' && /node_modules.cli-table3/.test(importer) ? STAND_IN : null),
  load: (id) =>
    id === STAND_IN ? `module.exports = require(${JSON.stringify(resolve('src/output/width.ts'))}).widthOf;` : null,
});
