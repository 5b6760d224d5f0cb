export { type Charges, chargesOf, listRates } from './cost.js';
export { loadPrices, type PriceList } from './list.js';
