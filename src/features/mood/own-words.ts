/** What a word or a face says of a mood, wherever it is typed. */
import type { PadPreset } from '../../journal/preset.ts'
import type { Settings } from '../../journal/settings.ts'
import { numbersOf } from './emotions.ts'
import { pleasureOfLabel } from './faces.ts'

/** The settings by which a person's ratings are read. */
export type OwnTerms = Partial<Pick<Settings, 'mood_scale' | 'mood_words'>>

export interface Levels {
  P: number
  A?: number
  D?: number
}

/** As with the 27 words, the mildest level on the word's side of neutral. An axis that it leaves open stays missing. */
const EVERYDAY: [Levels, words: string][] = [
  [{ P: 1 }, 'miserable,depressed,hopeless,devastated,绝望'],
  [{ P: 2, A: 2 }, 'sad,down,low,blue,unhappy,gloomy,bored,exhausted,drained,难过,伤心,低落,无聊'],
  [{ P: 2, A: 4 }, 'anxious,nervous,stressed,scared,afraid,overwhelmed,frustrated,mad,焦虑,害怕,生气'],
  [{ P: 2 }, 'lonely,upset,hurt,annoyed,grumpy,disappointed,guilty,ashamed,sick,not good,not great,孤独,不好'],
  [{ P: 2.5, A: 2 }, 'tired,weary,累,疲惫'],
  [{ P: 3, A: 2 }, 'sleepy,困'],
  [{ P: 3 }, 'fine,alright,all right,not bad,一般,还行'],
  [{ P: 4, A: 2 }, 'relaxed,peaceful,relieved,放松'],
  [{ P: 4, A: 4 }, 'energetic,energised,energized,motivated,inspired'],
  [{ P: 4 }, 'glad,cheerful,grateful,hopeful,joyful,loved,pleased,好,不错,高兴'],
  [{ P: 5 }, 'wonderful,fantastic,ecstatic,很棒'],
]

/** A word as `[mood_words]` keeps it. */
export const wordKey = (word: string): string =>
  word
    .normalize('NFC')
    .toLowerCase()
    .replace(/\ufe0f|[.!。！]+\s*$/g, '')
    .trim()
    .replace(/[\s_.-]+/g, '_')

export const EVERYDAY_WORDS = EVERYDAY.flatMap(([, words]) => words.split(','))

/** The person's own meaning comes first. */
export function levelsOfWord(word: string, preset: PadPreset, { mood_words = {} }: OwnTerms): Levels | undefined {
  const key = wordKey(word)
  const spelled = key.replaceAll('_', ' ')
  const own = Object.entries(mood_words).find(([known]) => wordKey(known) === key)?.[1]
  const P = own ?? pleasureOfLabel(spelled) ?? pleasureOfLabel(word)
  if (P !== undefined) return { P }
  return numbersOf(spelled, preset) ?? EVERYDAY.find(([, words]) => words.split(',').includes(spelled))?.[0]
}
