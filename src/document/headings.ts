/** The heading under each block's marker. */
export const HEADINGS = {
  'ai:headline': { en: 'Headline (AI)', zh: '一句话（AI）' },
  'user:journal': { en: 'Journal', zh: '日记' },
  'ai:questions': { en: 'Questions for you (AI)', zh: '想问你的（AI）' },
  'user:feedback': { en: 'Answers and feedback', zh: '回答与反馈' },
  'ai:pad': { en: 'Mood readings', zh: '心情记录' },
  'user:pad-self': { en: 'Rate your mood', zh: '给心情打分' },
  'ai:xp': { en: 'Growth, XP (AI)', zh: '成长 XP（AI）' },
  'ai:g': { en: 'Stability and exploration, G', zh: '稳定与探索 G' },
  'user:g-self': { en: 'Rate your day', zh: '给今天打分' },
  'ai:narrative': { en: 'The day retold (AI)', zh: '这一天的转述（AI）' },
  'ai:notice': { en: 'From etrace', zh: '来自 etrace' },
  'ai:care': { en: 'Where to turn (from etrace)', zh: '可以向谁求助（来自 etrace）' },
  verbatim: { en: 'Kept word for word', zh: '原文留存' },
} satisfies Record<string, { en: string; zh: string }>
