// The flow as two of Stagehand's cached actions. It has one context, so its pages are never fresh.

import { type LLMClient, Stagehand } from '@browserbasehq/stagehand'
import { confirmation, identity, run } from './lane'

const cacheDir = process.env.STAGEHAND_CACHE
let asked = 0

/** Stands in for the model that fills the cache on the first visit. */
const model = {
  modelName: 'stand-in',
  async createChatCompletion({ options }: { options: { messages: unknown } }) {
    asked++
    const prompt = JSON.stringify(options.messages)
    const types = prompt.includes('%identity%')
    const [, elementId] =
      (types ? /\[(\d+-\d+)\] textbox: Email/ : /\[(\d+-\d+)\] button: Send reset/).exec(prompt) ?? []
    const action = {
      elementId,
      description: '',
      method: types ? 'fill' : 'click',
      arguments: types ? ['%identity%'] : [],
    }
    return { data: { action, twoStep: false } }
  },
}

await run(async (executablePath) => {
  const stagehand = new Stagehand({
    env: 'LOCAL',
    verbose: 0,
    cacheDir,
    llmClient: model as unknown as LLMClient,
    localBrowserLaunchOptions: {
      executablePath,
      headless: true,
      args: process.getuid?.() === 0 ? ['--no-sandbox'] : [],
    },
  })
  await stagehand.init()
  return {
    async open(url, fresh) {
      const page = (fresh ? undefined : stagehand.context.pages()[0]) ?? (await stagehand.context.newPage())
      return {
        async reset() {
          await page.goto(url)
          await stagehand.act('type %identity% into the email field', { page, variables: { identity } })
          await stagehand.act('click the button that sends the reset link', { page })
          // The wait fails if the form's page is replaced under it.
          await page.waitForSelector(confirmation).catch(() => page.waitForSelector(confirmation))
          if (asked > 0 && !process.env.LEARNING) throw new Error('it was no cache hit')
        },
        close: () => page.close(),
      }
    },
    quit: () => stagehand.close(),
  }
})
