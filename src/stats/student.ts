import jStat from 'jstat';

/** The value of Student's t that is as rare as `z` is under the normal distribution. */
export const studentQuantile = (z: number, degreesOfFreedom: number): number =>
  jStat.studentt.inv(jStat.normal.cdf(z, 0, 1), degreesOfFreedom);
