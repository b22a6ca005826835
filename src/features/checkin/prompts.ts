/** Something to write about, for a day on which nothing comes to mind. Each can be answered in a line. */
import { type Day, daysBetween, FIRST_DAY } from '../../core/days.ts'
import type { Label, Language } from '../../journal/settings.ts'

const PROMPTS: Label[] = [
  { en: 'Which moment would you keep?', zh: '哪个瞬间你想留住？' },
  { en: 'What took most of your energy?', zh: '什么最耗你的精力？' },
  { en: 'Who was good to be around?', zh: '和谁在一起很舒服？' },
  { en: 'What went better than you expected?', zh: '什么事比预想的顺利？' },
  { en: 'What is still on your mind?', zh: '还有什么放不下？' },
  { en: 'What did you notice for the first time?', zh: '你第一次注意到了什么？' },
  { en: 'What are you looking forward to?', zh: '你在期待什么？' },
  { en: 'What was hard, and what helped?', zh: '什么事很难，什么帮了你？' },
  { en: 'What did you do only for yourself?', zh: '你为自己做了什么？' },
  { en: 'What did someone say that stayed with you?', zh: '谁的哪句话让你记住了？' },
  { en: 'What would you do differently?', zh: '哪件事你想换个做法？' },
  { en: 'When did the time pass quickly?', zh: '什么时候时间过得最快？' },
  { en: 'What small thing are you glad of?', zh: '哪件小事让你高兴？' },
]

export const promptFor = (day: Day, language: Language): string =>
  PROMPTS[daysBetween(FIRST_DAY, day) % PROMPTS.length]?.[language] ?? ''
