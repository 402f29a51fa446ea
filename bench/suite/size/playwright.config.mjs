export default {
  timeout: 120_000,
  workers: 1,
  use: {
    baseURL: process.env.DASHBOARD,
    launchOptions: { executablePath: process.env.SUREFOOT_BROWSER },
    actionTimeout: 20_000,
  },
}
