//! A tree of columns, which turns nested arrays into values.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Field, Fields};
use serde_json::{Map, Value};

use super::leaf::{self, Meaning, cast};
use crate::connectors::source::Problem;
use crate::connectors::source::batch::Shape;
use crate::connectors::source::format::options::Projection;
use crate::connectors::source::format::scalar::Unreadable;
use crate::connectors::source::names::{Names, repeated_notice};

#[derive(Default)]
pub struct Column {
    meaning: Meaning,
    children: Vec<Column>,
    /// A struct's keys.
    shape: Shape,
}

impl Column {
    /// A struct of `fields`. `meanings` has one for each of their [`leaves`].
    pub fn of_fields(
        fields: &Fields,
        meanings: &mut dyn Iterator<Item = Meaning>,
        file: &str,
    ) -> Result<Self, Problem> {
        let mut names = Names::new(fields.iter().map(|field| field.name().as_str()));
        let (mut keys, mut children) = (Vec::new(), Vec::new());
        for field in fields {
            let key = names.for_named(field.name());
            if key != *field.name() {
                tracing::warn!("{file}: {}", repeated_notice(field.name(), &key));
            }
            keys.push(key);
            children.push(Self::new(field, meanings, file)?);
        }
        Ok(Self { children, shape: Shape::new(keys.iter().map(String::as_str))?, ..Self::default() })
    }

    fn new(field: &Field, meanings: &mut dyn Iterator<Item = Meaning>, file: &str) -> Result<Self, Problem> {
        if let DataType::Struct(fields) = field.data_type() {
            return Self::of_fields(fields, meanings, file);
        }
        let Some(inner) = inner_fields(field) else {
            return Ok(Self { meaning: meanings.next().unwrap_or_default(), ..Self::default() });
        };
        let children = inner.into_iter().map(|child| Self::new(child, meanings, file)).collect::<Result<_, _>>()?;
        Ok(Self { children, ..Self::default() })
    }

    pub fn names(&self) -> Vec<String> {
        self.shape.keys().cloned().collect()
    }

    /// For a struct, from the arrays of its fields.
    pub fn objects(&self, arrays: &[ArrayRef], count: usize) -> Result<Vec<Value>, Unreadable> {
        let mut columns = Vec::with_capacity(arrays.len());
        for ((child, array), name) in self.children.iter().zip(arrays).zip(self.shape.keys()) {
            columns.push(child.values(array).map_err(|cause| cause.inside(name))?.into_iter());
        }
        let mut next_object = || self.shape.record(columns.iter_mut().map(|column| column.next().unwrap_or_default()));
        Ok((0..count).map(|_| next_object()).collect())
    }

    fn values(&self, array: &dyn Array) -> Result<Vec<Value>, Unreadable> {
        use DataType::*;

        let mut values = match array.data_type() {
            Struct(_) => self.objects(array.as_struct().columns(), array.len())?,
            List(_) => {
                let lists = array.as_list::<i32>();
                groups(lists.value_offsets(), self.children[0].values(lists.values())?).map(Value::from).collect()
            }
            LargeList(item) | FixedSizeList(item, _) | ListView(item) | LargeListView(item) => {
                return self.values(&cast(array, &List(item.clone()))?);
            }
            Map(..) => {
                let (maps, entry) = (array.as_map(), &self.children[0]);
                let keys = entry.children[0].values(maps.keys())?;
                let entries = keys.into_iter().zip(entry.children[1].values(maps.values())?).collect();
                groups(maps.value_offsets(), entries).map(object).collect::<Result<_, _>>()?
            }
            Union(fields, _) => {
                let (union, mut chosen) = (array.as_union(), vec![Value::Null; array.len()]);
                for ((id, _), child) in fields.iter().zip(&self.children) {
                    let mut variant = child.values(union.child(id))?;
                    for row in (0..union.len()).filter(|row| union.type_id(*row) == id) {
                        chosen[row] = variant[union.value_offset(row)].take();
                    }
                }
                chosen
            }
            _ => return leaf::values(array, self.meaning),
        };
        for (value, is_valid) in values.iter_mut().zip(array.nulls().into_iter().flatten()) {
            if !is_valid {
                *value = Value::Null;
            }
        }
        Ok(values)
    }
}

/// The fields that hold no others, in the order of the file.
pub fn leaves(field: &Field) -> Vec<&Field> {
    inner_fields(field).map_or_else(|| vec![field], |inner| inner.into_iter().flat_map(leaves).collect())
}

fn inner_fields(field: &Field) -> Option<Vec<&Field>> {
    use DataType::*;

    Some(match field.data_type() {
        Struct(fields) => fields.iter().map(|field| &**field).collect(),
        Union(fields, _) => fields.iter().map(|(_, field)| &**field).collect(),
        List(item) | LargeList(item) | FixedSizeList(item, _) | ListView(item) | LargeListView(item) => vec![item],
        Map(entry, _) => vec![entry],
        _ => return None,
    })
}

/// Which of the top-level `names` to read.
pub fn projected(names: &[&str], projection: &Projection) -> Result<Vec<usize>, Problem> {
    let all = 0..names.len();
    let Some(wanted) = &projection.columns else { return Ok(all.collect()) };
    if let Some(missing) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        let known = names.iter().map(|name| (*name).to_owned()).collect();
        return Err(Problem::NoSuch { kind: "column", name: missing.clone(), known });
    }
    Ok(all.filter(|index| wanted.iter().any(|name| name == names[*index])).collect())
}

fn groups<T>(offsets: &[i32], items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let mut items = items.into_iter().skip(offsets[0] as usize);
    offsets.windows(2).map(move |ends| items.by_ref().take((ends[1] - ends[0]) as usize).collect())
}

fn object(entries: Vec<(Value, Value)>) -> Result<Value, Unreadable> {
    let mut fields = Map::new();
    for (key, value) in entries {
        let key = key.as_str().map_or_else(|| key.to_string(), String::from);
        if fields.insert(key.clone(), value).is_some() {
            return Err(Unreadable::new(Problem::RepeatedName(key)));
        }
    }
    Ok(fields.into())
}
