export { costOf, type Usage } from './cost.js';
export { loadPrices, type PriceList } from './list.js';
