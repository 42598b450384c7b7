//! The CI workflow that `init` writes. sinkspec is in no registry, so it never installs by name.

use clap::Args;

use crate::common::{json, template};

#[derive(Args)]
#[command(next_help_heading = "Where the workflow installs sinkspec from")]
pub struct Workflow {
    /// A wheel's URL, or its path in your repository [default: the repository variable SINKSPEC_WHEEL]
    #[arg(long, value_name = "PATH|URL", value_parser = wheel, conflicts_with = "git")]
    wheel: Option<String>,
    /// A git repository, to build from
    #[arg(long, value_name = "URL", value_parser = plain_text, requires = "rev")]
    git: Option<String>,
    /// Its commit or tag
    #[arg(long, value_name = "REVISION", value_parser = plain_text, requires = "git")]
    rev: Option<String>,
}

impl Workflow {
    pub fn text(&self) -> Result<String, &'static str> {
        if self.git.iter().chain(&self.wheel).any(|url| has_password(url)) {
            return Err("the URL holds a password, which must not be committed; give one without it");
        }
        let install = match self.git {
            Some(_) => include_str!("../../templates/workflow/from-git.yml"),
            None => include_str!("../../templates/workflow/from-wheel.yml"),
        };
        let install = template::fill(install.trim_end(), |name| match name {
            "wheel" => Some(self.wheel.as_deref().map_or("${{ vars.SINKSPEC_WHEEL }}".to_owned(), json::quoted)),
            "git" => self.git.as_deref().map(json::quoted),
            "rev" => self.rev.as_deref().map(json::quoted),
            _ => None,
        });
        let workflow = include_str!("../../templates/workflow/workflow.yml");
        Ok(template::fill(workflow, |name| (name == "install").then(|| install.clone())))
    }

    /// What the user has yet to do, as a line.
    pub fn advice(&self) -> &'static str {
        match (&self.wheel, &self.git) {
            (None, None) => {
                "The workflow installs the wheel that the repository variable SINKSPEC_WHEEL names. \
                 To name it in the file, use --wheel, or --git and --rev.\n"
            }
            _ => "",
        }
    }
}

fn has_password(url: &str) -> bool {
    let host = url.split_once("://").and_then(|(_, rest)| rest.split('/').next());
    host.and_then(|host| host.rsplit_once('@')).is_some_and(|(login, _)| login.contains(':'))
}

/// GitHub would evaluate `${{`, and the installers would take a leading `-` for an option.
fn plain_text(text: &str) -> Result<String, &'static str> {
    if text.is_empty() || text.starts_with('-') || text.contains("${{") {
        return Err("it must not be empty, start with `-` or hold `${{`");
    }
    Ok(text.to_owned())
}

/// A URL may end in the wheel's checksum, as `#sha256=...`.
fn wheel(text: &str) -> Result<String, &'static str> {
    if text.split('#').next().is_some_and(|place| place.ends_with(".whl")) {
        plain_text(text)
    } else {
        Err("give the path or URL of a .whl file")
    }
}
