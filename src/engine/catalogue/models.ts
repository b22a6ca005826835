import type { Section } from '../../commands/declaration.ts'

export const models = {
  title: 'Mood and growth',
  topics: {
    pad: { summary: 'Log, list and chart your mood', example: 'pad log 4' },
    g: { summary: 'Stability and exploration, from 0 to 10', example: 'g chart' },
    rate: { summary: 'Rate those yourself, item by item', example: 'rate B1=6 B2=4' },
    xp: { summary: 'Points for what a day built', example: 'xp list --limit 7' },
  },
  aliases: { mood: 'pad log' },
  commands: {
    'pad log': () => import('../../commands/pad/log.ts'),
    'pad add': () => import('../../commands/pad/add.ts'),
    'pad remove': () => import('../../commands/pad/remove.ts'),
    'pad list': () => import('../../commands/pad/list.ts'),
    'pad accuracy': () => import('../../commands/pad/accuracy.ts'),
    'pad chart': () => import('../../commands/pad/chart.ts'),
    'note read-ratings': () => import('../../commands/note/read-ratings.ts'),
    rate: () => import('../../commands/rate.ts'),
    'g predict': () => import('../../commands/g/predict.ts'),
    'g feedback': () => import('../../commands/g/feedback.ts'),
    'g report': () => import('../../commands/g/report.ts'),
    'g chart': () => import('../../commands/g/chart.ts'),
    'g list': () => import('../../commands/g/list.ts'),
    'xp score': () => import('../../commands/xp/score.ts'),
    'xp list': () => import('../../commands/xp/list.ts'),
  },
} satisfies Section
