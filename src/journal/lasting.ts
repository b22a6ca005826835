/** Memos that are too dear to work out again after each upgrade. */

const FORMAT = /-format\d+/

/** The name of a memo that holds for as long as its format does, where any other holds for one build. */
export const lasting = (name: string, format: number): string => `${name}-format${format}`

export const isLasting = (name: string): boolean => FORMAT.test(name)
