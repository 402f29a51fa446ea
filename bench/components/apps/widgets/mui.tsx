import {
  Accordion,
  AccordionDetails,
  AccordionSummary,
  Autocomplete,
  Badge,
  Button,
  FormControl,
  FormControlLabel,
  IconButton,
  InputLabel,
  MenuItem,
  Pagination,
  Select,
  Slider,
  Stack,
  Step,
  StepButton,
  Stepper,
  Switch,
  Tab,
  Tabs,
  TextField,
  Typography,
} from '@mui/material'
import { createRoot } from 'react-dom/client'
import ReactSelect from 'react-select'
import { root } from '../api'

const flavours = ['Chocolate', 'Strawberry', 'Vanilla'].map((label) => ({ label, value: label }))

createRoot(root).render(
  <Stack spacing={2} sx={{ width: 720 }}>
    <Stack direction="row" spacing={2}>
      <Tabs value={0}>
        <Tab label="Overview" />
        <Tab label="Shipping" />
        <Tab label="Reviews" />
      </Tabs>
      <IconButton aria-label="cart">
        <Badge badgeContent={4} color="primary">
          🛒
        </Badge>
      </IconButton>
    </Stack>
    <Stepper nonLinear activeStep={0}>
      {['Basket', 'Shipping', 'Payment'].map((label) => (
        <Step key={label}>
          <StepButton>{label}</StepButton>
        </Step>
      ))}
    </Stepper>
    <Autocomplete
      multiple
      options={['Drama', 'Comedy', 'Horror']}
      defaultValue={['Drama', 'Comedy']}
      renderInput={(params) => <TextField {...params} label="Genres" placeholder="Favourites" />}
    />
    <FormControl>
      <InputLabel id="age">Age</InputLabel>
      <Select labelId="age" label="Age" defaultValue={20}>
        <MenuItem value={10}>Ten</MenuItem>
        <MenuItem value={20}>Twenty</MenuItem>
      </Select>
    </FormControl>
    <div id="flavour">
      <Typography>Flavour</Typography>
      <ReactSelect classNamePrefix="select" options={flavours} defaultValue={flavours[0]} />
    </div>
    <FormControlLabel control={<Switch />} label="Gift wrap" />
    <Slider aria-label="Volume" defaultValue={30} />
    <Accordion>
      <AccordionSummary>Returns policy</AccordionSummary>
      <AccordionDetails>Thirty days.</AccordionDetails>
    </Accordion>
    <Pagination count={12} defaultPage={2} />
    <Button variant="contained">Place order</Button>
  </Stack>,
)
