export { type Charges, chargesOf, costOf, listRates, type Usage } from './cost.js';
export { loadPrices, type PriceList } from './list.js';
