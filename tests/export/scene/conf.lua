function love.conf(settings)
  for module in pairs(settings.modules) do
    settings.modules[module] = module == "physics"
  end
end
