//! Turns the forms of files into entries to make and contents to expect.

use std::collections::BTreeMap;

use super::forms::{FileForm, FileForms, FileKeys, Short};
use super::model::{Changes, Expectations, Expected};
use super::text::{Expander, PartKeys};
use crate::suite::members::Codec;
use crate::suite::observation::{Entry, Files};

/// A place such as `steps/2` or a file's name, and the mistake there.
pub type Mistake = (String, String);

pub fn changes(forms: &FileForms, expander: &mut Expander) -> Result<Changes, Mistake> {
    each(forms, |_, form| form.map(|form| entry(form, expander)).transpose())
}

pub fn expectations(forms: &FileForms, made: &Files, expander: &mut Expander) -> Result<Expectations, Mistake> {
    each(forms, |name, form| expected(form, made.get(name), expander))
}

fn each<T>(
    forms: &FileForms,
    mut read: impl FnMut(&str, Option<&FileForm>) -> Result<T, String>,
) -> Result<BTreeMap<String, T>, Mistake> {
    let read_one = |(name, form): (&String, &Option<FileForm>)| {
        read(name, form.as_ref()).map(|value| (name.clone(), value)).map_err(|cause| (name.clone(), cause))
    };
    forms.iter().map(read_one).collect()
}

fn entry(form: &FileForm, expander: &mut Expander) -> Result<Entry, String> {
    let (codec, members, mode) = match expected_without_damage(Some(form), None, expander)? {
        Expected::Text { codec, members, mode, .. } => (codec, members, mode),
        Expected::Symlink(target) if target.split('/').any(|name| name.is_empty()) => {
            return Err(format!("the link to `{target}` must be relative"));
        }
        Expected::Symlink(target) => return Ok(Entry::Symlink(target)),
        Expected::Folder => return Ok(Entry::Folder),
        _ => return Err("this form is only for `expect` and `check`".into()),
    };
    let encoded: Result<Vec<_>, _> = members.iter().map(|text| codec.encode(text)).collect();
    let mut bytes = encoded.map_err(|error| error.to_string())?.concat();
    if let Short::Keys(keys) = form {
        bytes.truncate(bytes.len().checked_sub(keys.cut.unwrap_or(0)).ok_or("`cut` is longer than the file")?);
        bytes.extend(keys.then.as_ref().map(|text| expander.text(text)).transpose()?.unwrap_or_default());
    }
    Ok(Entry::File { bytes, mode })
}

fn expected(form: Option<&FileForm>, made: Option<&Entry>, expander: &mut Expander) -> Result<Expected, String> {
    match form {
        Some(Short::Keys(keys)) if keys.cut.is_some() || keys.then.is_some() => {
            Err("`cut` and `then` are only for `existing` and `put`".into())
        }
        _ => expected_without_damage(form, made, expander),
    }
}

fn expected_without_damage(
    form: Option<&FileForm>,
    made: Option<&Entry>,
    expander: &mut Expander,
) -> Result<Expected, String> {
    let mut text = Vec::new();
    let keys = match form {
        None => return Ok(Expected::Absent),
        Some(Short::Keys(keys)) => keys,
        Some(Short::Bare(pieces)) => {
            expander.add_pieces(pieces, &mut text)?;
            return Ok(Expected::Text { codec: Codec::Plain, members: vec![text], any_members: true, mode: None });
        }
    };
    check_one_form(keys)?;
    let octal =
        |digits| u32::from_str_radix(digits, 8).ok().filter(|mode| *mode <= 0o777).ok_or("`mode` must be like \"640\"");
    let mode = keys.mode.as_deref().map(octal).transpose()?;
    Ok(if let Some(members) = keys.gzip.as_ref().or(keys.zstd.as_ref()) {
        let codec = if keys.gzip.is_some() { Codec::Gzip } else { Codec::Zstd };
        let members = members.iter().map(|member| expander.text(member)).collect::<Result<_, _>>()?;
        Expected::Text { codec, members, any_members: keys.any_members, mode }
    } else if let Some(forms) = &keys.one_of {
        Expected::OneOf(forms.iter().map(|form| expected(form.as_ref(), made, expander)).collect::<Result<_, _>>()?)
    } else if let Some(forms) = &keys.parts {
        Expected::Parts(forms.iter().map(|form| expected(Some(form), None, expander)).collect::<Result<_, _>>()?)
    } else if let Some(values) = &keys.json_lines {
        Expected::JsonLines(values.iter().map(|value| value.get().replace('\n', "")).collect())
    } else if let Some(target) = &keys.symlink {
        Expected::Symlink(target.clone())
    } else if keys.unchanged {
        Expected::Unchanged(made.ok_or("`unchanged` needs a file that `existing` or `put` made")?.clone())
    } else if keys.folder {
        Expected::Folder
    } else if keys.acknowledged {
        Expected::Acknowledged
    } else {
        let (hex, counter) = (keys.hex.as_deref(), keys.counter.as_deref());
        expander.add_part(
            &PartKeys { text: keys.text.as_ref(), hex, repeat: keys.repeat, from: keys.from, counter },
            &mut text,
        )?;
        Expected::Text { codec: Codec::Plain, members: vec![text], any_members: true, mode }
    })
}

fn check_one_form(keys: &FileKeys) -> Result<(), String> {
    let contents = [keys.text.is_some(), keys.hex.is_some(), keys.gzip.is_some(), keys.zstd.is_some()];
    let has_choices = keys.one_of.as_ref().is_some_and(|forms| !forms.is_empty());
    let others = [
        keys.symlink.is_some(),
        keys.folder,
        keys.unchanged,
        has_choices,
        keys.acknowledged,
        keys.json_lines.is_some(),
        keys.parts.is_some(),
    ];
    if contents.iter().chain(&others).filter(|is_given| **is_given).count() != 1 {
        return Err(
            "give one of text, hex, gzip, zstd, symlink, folder, unchanged, one_of, acknowledged, json_lines, parts"
                .into(),
        );
    }
    if keys.mode.is_some() && !contents.contains(&true) {
        return Err("`mode` goes with text, hex, gzip or zstd".into());
    }
    Ok(())
}
