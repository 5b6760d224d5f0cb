export { type Charges, chargesOf, listRates } from './cost.js';
export { loadPrices, type PriceList, type Pricing, pricesOrNone } from './list.js';
