import { mdiDelete, mdiPencil } from '@mdi/js'
import {
  Alert,
  Avatar,
  Breadcrumbs,
  Button,
  Card,
  CardActions,
  CardContent,
  Checkbox,
  Chip,
  IconButton,
  Link,
  List,
  ListItem,
  ListItemText,
  ListSubheader,
  Rating,
  Stack,
  SvgIcon,
  Switch,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TablePagination,
  TableRow,
  TableSortLabel,
  TextField,
  ToggleButton,
  ToggleButtonGroup,
  Typography,
} from '@mui/material'
import { createRoot } from 'react-dom/client'
import { root } from '../api'

const members = [
  ['Ann Lee', 'ann@example.org', 'Admin'],
  ['Ann Leeds', 'leeds@example.org', 'Editor'],
  ['Bo Smith', 'bo@example.org', 'Viewer'],
]
const nothing = () => undefined
const icon = (label: string, path: string) => (
  <IconButton aria-label={label} size="small">
    <SvgIcon>
      <path d={path} />
    </SvgIcon>
  </IconButton>
)

createRoot(root).render(
  <Stack spacing={1} sx={{ width: 820 }}>
    <Breadcrumbs>
      <Link href="#home">Home</Link>
      <Link href="#teams">Teams</Link>
      <Typography>Design</Typography>
    </Breadcrumbs>
    <Alert severity="error" onClose={nothing}>
      Could not reach the server.
    </Alert>
    <Stack direction="row" spacing={1}>
      {['React', 'React Native', 'Vue'].map((label) => (
        <Chip key={label} label={label} onDelete={nothing} />
      ))}
      <ToggleButtonGroup value="grid" size="small">
        <ToggleButton value="grid">Grid</ToggleButton>
        <ToggleButton value="list">List</ToggleButton>
      </ToggleButtonGroup>
      <Rating defaultValue={2} />
      <Avatar>AL</Avatar>
    </Stack>
    <TextField id="mail" label="Work email" error helperText="That is no address" size="small" />
    <Table size="small">
      <TableHead>
        <TableRow>
          <TableCell />
          {['Name', 'Email', 'Role'].map((title) => (
            <TableCell key={title}>
              <TableSortLabel>{title}</TableSortLabel>
            </TableCell>
          ))}
          <TableCell />
        </TableRow>
      </TableHead>
      <TableBody>
        {members.map((cells) => (
          <TableRow key={cells[1]}>
            <TableCell>
              <Checkbox size="small" />
            </TableCell>
            {cells.map((cell) => (
              <TableCell key={cell}>{cell}</TableCell>
            ))}
            <TableCell>
              {icon('edit', mdiPencil)}
              {icon('delete', mdiDelete)}
            </TableCell>
          </TableRow>
        ))}
      </TableBody>
    </Table>
    <TablePagination component="div" count={40} page={0} rowsPerPage={10} onPageChange={nothing} />
    <List dense subheader={<ListSubheader>Connections</ListSubheader>}>
      {['Wi-Fi', 'Bluetooth'].map((name) => (
        <ListItem key={name}>
          <ListItemText primary={name} />
          <Switch />
        </ListItem>
      ))}
    </List>
    <Stack direction="row" spacing={1}>
      {['Lamp', 'Desk lamp', 'Chair'].map((name, i) => (
        <Card key={name}>
          <CardContent>
            <Typography variant="h6">{name}</Typography>
            <Typography className="price">${20 + i}.00</Typography>
          </CardContent>
          <CardActions>
            <Button>Add to cart</Button>
          </CardActions>
        </Card>
      ))}
    </Stack>
  </Stack>,
)
