/** Pleasure as one of five steps, which is what a colour can show. */
export const moodLevel = (P: number): number => Math.max(1, Math.round(P))

/** Violet through teal to gold. Each is lighter than the last, so the order survives colour blindness and grey print. */
export const MOOD_COLOURS = ['#6a4aa5', '#4673c4', '#35a2a8', '#7cc66a', '#f7d345']

/** The classes of a day's cell. */
export const moodLook = (mood?: { P: number; origin: string } | null): string =>
  mood ? `${mood.origin} l${moodLevel(mood.P)}` : ''
