export default {
  workers: 1,
  timeout: 90_000,
  use: {
    launchOptions: { executablePath: process.env.SUREFOOT_BROWSER },
    actionTimeout: 20_000,
    surefoot: { mode: 'heal', brokenAfter: 1 },
  },
}
