/**
 * The quantile of Student's t that matches the normal quantile `z`, by the Cornish-Fisher expansion.
 * Within 1% at 95% from two degrees of freedom on.
 */
export function studentQuantile(z: number, df: number): number {
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    (79 * z ** 9 + 776 * z ** 7 + 1482 * z ** 5 - 1920 * z ** 3 - 945 * z) / 92160,
  ];
  return terms.reduce((total, term, power) => total + term / df ** power, 0);
}
