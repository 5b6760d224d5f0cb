// In Node 20, each object that `{ ...old, more }` makes gets a hidden class of its own. It takes several times as long
// to make, and slows all code that reads it. Naming the usual prototype first gives the same object without that cost,
// and the source can stay as anyone would write it.
import { Visitor } from 'rolldown/utils';

const USUAL_PROTOTYPE = ' __proto__: Object.prototype,';
const MAY_START_WITH_SPREAD = /\{\s*\.\.\./;

export const quickSpreads = () => ({
  name: 'quick-spreads',
  transform: {
    filter: { id: /\.ts$/, code: MAY_START_WITH_SPREAD },
    handler(code) {
      const afterBraces = [];
      new Visitor({
        ObjectExpression({ start, properties }) {
          if (properties.length > 1 && properties[0].type === 'SpreadElement') afterBraces.push(start + 1);
        },
      }).visit(this.parse(code, { lang: 'ts' }));
      const cuts = [0, ...afterBraces.sort((a, b) => a - b)];
      return cuts.map((cut, index) => code.slice(cut, cuts[index + 1])).join(USUAL_PROTOTYPE);
    },
  },
});
