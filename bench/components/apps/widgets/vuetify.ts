import 'vuetify/styles'
import { createApp } from 'vue'
import { createVuetify } from 'vuetify'
import * as components from 'vuetify/components'
import * as directives from 'vuetify/directives'
import { aliases, mdi } from 'vuetify/iconsets/mdi-svg'
import { root } from '../api'

const template = `
<v-app>
  <v-main class="pa-4">
    <v-alert type="warning" text="Your trial ends in 3 days." closable style="flex: none" />
    <div><v-chip v-for="diet in ['Vegan', 'Gluten free']" :text="diet" closable /></div>
    <v-select id="sort" label="Sort by" :items="['Newest', 'Cheapest']" model-value="Newest" />
    <v-row>
      <v-col v-for="plan in ['Starter', 'Pro', 'Pro Plus']">
        <v-card :title="plan" text="Billed monthly"><v-card-actions><v-btn text="Choose" /></v-card-actions></v-card>
      </v-col>
    </v-row>
    <v-data-table :items="desserts" item-value="name" :items-per-page="3" show-select density="compact" />
    <v-textarea label="Notes" counter="200" persistent-counter model-value="Hello" rows="1" />
  </v-main>
</v-app>`

const desserts = [
  { name: 'Frozen Yogurt', calories: 159, fat: 6 },
  { name: 'Eclair', calories: 262, fat: 16 },
  { name: 'Cupcake', calories: 305, fat: 3.7 },
  { name: 'Donut', calories: 452, fat: 25 },
]

const vuetify = createVuetify({ components, directives, icons: { defaultSet: 'mdi', aliases, sets: { mdi } } })
createApp({ template, setup: () => ({ desserts }) })
  .use(vuetify)
  .mount(root)
